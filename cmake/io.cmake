# lissom::io, the file formats.
lissom_require(FastFloat)
lissom_require(nlohmann_json)

# tinygltf's file callbacks change from one minor version to the next.
find_package(TinyGLTF CONFIG QUIET)
if(TinyGLTF_VERSION MATCHES "^2\\.7\\.")
  find_path(lissom_tinygltf_folder tiny_gltf.h REQUIRED)
else()
  FetchContent_Declare(tinygltf GIT_REPOSITORY https://github.com/syoyo/tinygltf.git GIT_TAG v2.7.0 GIT_SHALLOW ON
                                SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(tinygltf)
  set(lissom_tinygltf_folder ${tinygltf_SOURCE_DIR})
endif()

# Its code is compiled in, so that programs need no shared library: without image decoders, and without file access.
set(lissom_tinygltf_source ${PROJECT_BINARY_DIR}/tiny_gltf.cpp)
file(CONFIGURE OUTPUT ${lissom_tinygltf_source} CONTENT [[
#include <fstream>
#include <nlohmann/json.hpp>
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
]])
add_library(lissom_tinygltf STATIC EXCLUDE_FROM_ALL ${lissom_tinygltf_source})
target_include_directories(lissom_tinygltf SYSTEM PUBLIC ${lissom_tinygltf_folder})
target_compile_definitions(lissom_tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_FS)
target_compile_options(lissom_tinygltf PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1 -w>)
target_link_libraries(lissom_tinygltf PUBLIC nlohmann_json::nlohmann_json)
set_target_properties(lissom_tinygltf PROPERTIES EXPORT_COMPILE_COMMANDS OFF POSITION_INDEPENDENT_CODE ON)

add_library(lissom_io INTERFACE)
add_library(lissom::io ALIAS lissom_io)
target_link_libraries(lissom_io INTERFACE lissom::lissom FastFloat::fast_float lissom_tinygltf)
