cmake_minimum_required(VERSION 3.25)
project(Hitscope VERSION 0.1.0 DESCRIPTION "A debugger for 2D collision detection" LANGUAGES CXX)

option(HITSCOPE_APP "Build the program, which needs Qt; otherwise only the core library" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_TESTS "Build the tests" ${HITSCOPE_APP})
option(HITSCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(HITSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/BuildSettings.cmake)

if(HITSCOPE_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg Widgets)
endif()

add_subdirectory(core)
if(HITSCOPE_APP)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
if(HITSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
