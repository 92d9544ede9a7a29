find_package(assimp CONFIG REQUIRED)
target_link_libraries(${target} PRIVATE lissom::io assimp::assimp)
