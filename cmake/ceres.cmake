# lissom::ceres, the solves over whole clips and long takes. Without Ceres there is no such target, and nothing else
# is missing: test for it with `if(TARGET lissom::ceres)`, or in code with `#ifdef LISSOM_HAS_CERES`.
option(LISSOM_WITH_CERES "Provide lissom::ceres if Ceres is installed" ON)
if(LISSOM_WITH_CERES)
  find_package(Ceres CONFIG QUIET)
endif()

if(LISSOM_WITH_CERES AND Ceres_FOUND)
  add_library(lissom_ceres INTERFACE)
  add_library(lissom::ceres ALIAS lissom_ceres)
  target_link_libraries(lissom_ceres INTERFACE lissom::lissom Ceres::ceres)
  target_compile_definitions(lissom_ceres INTERFACE LISSOM_HAS_CERES)
else()
  message(STATUS "Building without Ceres: lissom::ceres is left out")
endif()
