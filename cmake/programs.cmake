# lissom_own_code(<target>) gives one of lissom's own targets its flags. They never reach a user's targets.
function(lissom_own_code target)
  target_link_libraries(${target} PRIVATE lissom::lissom)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -fno-math-errno
                                             $<$<BOOL:${LISSOM_NATIVE}>:-march=native>)
  endif()
  # As LISSOM_QUIET_INTRINSICS does for the headers. Programs call Eigen too, and precompiled headers lose pragmas.
  if(LISSOM_NATIVE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.[12]\\.")
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
  endif()
endfunction()

# lissom_program(<target> <sources>...) adds one of lissom's own executables.
function(lissom_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  lissom_own_code(${target})
endfunction()

# lissom_build_quickly(<target> <level>) optimises a program no further than -O<level>, and leaves out forced inlining.
function(lissom_build_quickly target level)
  target_compile_options(${target} PRIVATE $<$<NOT:$<OR:$<BOOL:${MSVC}>,$<CONFIG:Debug>>>:-O${level}>)
  target_compile_definitions(${target} PRIVATE LISSOM_NO_FORCED_INLINE=1)
endfunction()
