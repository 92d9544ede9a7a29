# lissom::io, the file formats.
add_library(lissom_io INTERFACE)
add_library(lissom::io ALIAS lissom_io)
lissom_require(FastFloat)
target_link_libraries(lissom_io INTERFACE lissom::lissom FastFloat::fast_float)
