# The peers are Debian's SciPy, which only Debian's Python sees.
find_program(LISSOM_PEER_PYTHON python3 HINTS /usr/bin REQUIRED)
target_compile_definitions(${target} PRIVATE PEER_PYTHON="${LISSOM_PEER_PYTHON}"
                           PEER_SCRIPT="${CMAKE_CURRENT_LIST_DIR}/scipy_peers.py" PEER_TABLE="${PROJECT_BINARY_DIR}/smooth_table.bin")
