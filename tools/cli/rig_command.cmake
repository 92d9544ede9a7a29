if(TARGET lissom::ceres)
  target_link_libraries(lissom_cli PRIVATE lissom::ceres)
endif()
