find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(peer_decoders REQUIRED IMPORTED_TARGET libpng libwebp)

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
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    list(FILTER files INCLUDE REGEX "_test.cpp$")
    foreach(file IN LISTS files)
        get_filename_component(stem ${file} NAME_WE)
        string(REGEX REPLACE "_test$" "" name ${stem})
        add_test(NAME ${layer}/${name} COMMAND ${target} ${name})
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
target_link_libraries(hitscope_bench PRIVATE hitscope_ui benchmark::benchmark)
target_compile_definitions(hitscope_bench PRIVATE HITSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# It links only in the fuzz preset, which has libFuzzer.
add_executable(hitscope_fuzz EXCLUDE_FROM_ALL fuzz/fuzz_reader.cpp)
target_link_libraries(hitscope_fuzz PRIVATE hitscope::io)
target_link_options(hitscope_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(hitscope_fuzz PRIVATE HITSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# What clang-tidy needs generated before it can read the tests.
add_custom_target(hitscope_moc)
foreach(layer core ui app)
    set_target_properties(hitscope_${layer}_tests PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
    add_dependencies(hitscope_moc hitscope_${layer}_tests_autogen)
endforeach()
