# As an engine builds: without exceptions or RTTI.
target_compile_definitions(${target} PRIVATE DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS)
target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
