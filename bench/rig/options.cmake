target_link_libraries(${target} PRIVATE lissom::ceres)
