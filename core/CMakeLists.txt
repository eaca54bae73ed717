# hitscope::core is what a game links: standard C++, no Qt.
find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)
add_library(hitscope_core STATIC)
add_library(hitscope::core ALIAS hitscope_core)
hitscope_sources(hitscope_core support geometry raster scene collision engines)
target_include_directories(hitscope_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/hitscope>)
target_link_libraries(hitscope_core PRIVATE hwy::hwy PUBLIC Threads::Threads)
target_compile_features(hitscope_core PUBLIC cxx_std_20)
set_target_properties(hitscope_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Without this, g++ inlines no function of position-independent code that another library could replace.
target_compile_options(hitscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# Nothing reads errno after a square root, which then takes one instruction. No result changes.
target_compile_options(hitscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno>)
if(HITSCOPE_SANITIZE OR HITSCOPE_SANITIZE_THREADS)
    # The tests spend their time here. Everything else is quicker to run unoptimised than to optimise.
    target_compile_options(hitscope_core PRIVATE -O1)
endif()
set(standard_headers
    <algorithm> <cmath> <functional> <map> <memory> <optional> <stop_token> <string> <unordered_map> <variant> <vector>)
target_precompile_headers(hitscope_core PRIVATE ${standard_headers})

# Highway includes these files again for each instruction set.
set_source_files_properties(raster/circle_measures.cpp raster/disc_overlap.cpp raster/packed_overlap.cpp
    raster/window_scan.cpp raster/window_search.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT HITSCOPE_APP)
    return()
endif()

find_package(GEOS 3.11 REQUIRED)

add_library(hitscope_analysis STATIC)
add_library(hitscope::analysis ALIAS hitscope_analysis)
hitscope_sources(hitscope_analysis analysis recording)
target_link_libraries(hitscope_analysis PUBLIC hitscope::core PRIVATE GEOS::geos_c)
set_target_properties(hitscope_analysis PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_precompile_headers(hitscope_analysis PRIVATE ${standard_headers})

find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

add_library(hitscope_io STATIC)
add_library(hitscope::io ALIAS hitscope_io)
hitscope_sources(hitscope_io io)
target_link_libraries(hitscope_io
    PUBLIC hitscope::analysis Qt6::Gui nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::stb PkgConfig::zstd ZLIB::ZLIB)
target_precompile_headers(hitscope_io PRIVATE <QDir> <QImage> <nlohmann/json.hpp>)

add_library(hitscope_render STATIC)
add_library(hitscope::render ALIAS hitscope_render)
hitscope_sources(hitscope_render render)
target_link_libraries(hitscope_render PUBLIC hitscope::io)
