target_link_libraries(example_${name} PRIVATE lissom::io)
