if(TARGET lissom::ceres)
  target_link_libraries(example_${name} PRIVATE lissom::ceres)
endif()
