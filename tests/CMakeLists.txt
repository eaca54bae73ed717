find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(peer_decoders REQUIRED IMPORTED_TARGET libpng libwebp)

# What moc makes of the tests. clang-tidy needs it too.
add_custom_target(hitscope_moc)

# One program for each layer holds all of its test classes, which saves linking time. Each file NAME_test.cpp is one
# CTest test, called LAYER/NAME. Slots are defined outside their class, because moc misreads raw strings.
function(hitscope_test_program layer)
    set(target hitscope_${layer}_tests)
    file(GLOB files CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_executable(${target} ${files} support/main.cpp support/program.cpp support/scenes.cpp)
    target_link_libraries(${target} PRIVATE Qt6::Test rapidcheck ${ARGN})
    target_compile_definitions(${target} PRIVATE HITSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests spend their time in the libraries, so optimising them would only slow the build.
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} PRIVATE <QTest> <QTemporaryDir> <QJsonObject> <rapidcheck.h>)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${layer})
    add_dependencies(${target} hitscope_moc)
    list(FILTER files INCLUDE REGEX "_test.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(stem ${file} NAME_WE)
        string(REGEX REPLACE "_test$" "" name ${stem})
        add_test(NAME ${layer}/${name} COMMAND ${target} ${name})
        # AUTOMOC would read every header that the file includes, which takes twenty times as long.
        set(moc ${CMAKE_CURRENT_BINARY_DIR}/${layer}/${stem}.moc)
        qt_generate_moc(${file} ${moc})
        target_sources(hitscope_moc PRIVATE ${moc})
    endforeach()
endfunction()

hitscope_test_program(core hitscope_document hwy::hwy PkgConfig::stb PkgConfig::peer_decoders)
hitscope_test_program(ui hitscope_ui)
hitscope_test_program(app hitscope::io)
# The longest starts first.
set_tests_properties(core/diagnosis PROPERTIES COST 100)
add_dependencies(hitscope_app_tests hitscope)
add_dependencies(hitscope_ui_tests hitscope)

find_package(benchmark REQUIRED)
add_executable(hitscope_bench EXCLUDE_FROM_ALL)
hitscope_sources(hitscope_bench bench)
target_link_libraries(hitscope_bench PRIVATE hitscope_ui benchmark::benchmark hwy::hwy)
set_source_files_properties(bench/plain_scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(hitscope_bench PRIVATE HITSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# It links only in the fuzz preset, which has libFuzzer.
add_executable(hitscope_fuzz EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(hitscope_fuzz PRIVATE hitscope::io)
target_link_options(hitscope_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(hitscope_fuzz PRIVATE HITSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
