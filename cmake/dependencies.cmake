# lissom_require(<package>) uses the installed package, or else fetches the version pinned here.
include(FetchContent)

set(lissom_pin_Eigen3 https://gitlab.com/libeigen/eigen.git 3.4.0)
set(lissom_pin_CLI11 https://github.com/CLIUtils/CLI11.git v2.1.2)
set(lissom_pin_FastFloat https://github.com/fastfloat/fast_float.git v3.9.0)
set(lissom_pin_fmt https://github.com/fmtlib/fmt.git 9.1.0)
set(lissom_pin_nlohmann_json https://github.com/nlohmann/json.git v3.11.2)
set(lissom_pin_doctest https://github.com/doctest/doctest.git v2.4.9)

macro(lissom_require package)
  # No version is asked for, because Eigen 5 rejects a request for 3.4. core/vector.hpp checks Eigen's.
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    lissom_fetch(${package} ${lissom_pin_${package}})
  endif()
endmacro()

function(lissom_fetch package repository tag)
  message(STATUS "${package} is not installed: fetching ${tag}")
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  if(package STREQUAL "Eigen3")
    # Eigen's own project adds its tests and docs to ours, so take its headers alone.
    set(headers_only SOURCE_SUBDIR Eigen)
  endif()
  FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM ${headers_only})
  FetchContent_MakeAvailable(${package})
  if(headers_only)
    add_library(Eigen3::Eigen INTERFACE IMPORTED GLOBAL)
    target_include_directories(Eigen3::Eigen INTERFACE ${eigen3_SOURCE_DIR})
  endif()
endfunction()
