target_link_libraries(${target} PRIVATE lissom::io)
if(TARGET lissom::ceres)
  target_link_libraries(${target} PRIVATE lissom::ceres)
endif()
# The command line's tests run the optimised code.
target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
target_compile_definitions(${target} PRIVATE LISSOM_NO_FORCED_INLINE=1 DOCTEST_CONFIG_NO_SHORT_MACRO_NAMES)
