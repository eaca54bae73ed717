# The document needs no widget, and stands apart so that it can be tested under the sanitizers at little cost.
add_library(hitscope_document STATIC)
hitscope_sources(hitscope_document jobs document)
target_link_libraries(hitscope_document PUBLIC hitscope::render)
set_target_properties(hitscope_document PROPERTIES AUTOMOC ON)

add_library(hitscope_ui STATIC)
hitscope_sources(hitscope_ui widgets canvas workbench features window)
target_link_libraries(hitscope_ui PUBLIC hitscope_document Qt6::Svg Qt6::Widgets)
set_target_properties(hitscope_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(hitscope_ui PRIVATE
    <QApplication> <QBoxLayout> <QGraphicsView> <QKeyEvent> <QLabel> <QMainWindow> <QMenuBar> <QPainter> <QPainterPath>
    <QTimer> <QUndoStack> <nlohmann/json.hpp>
    <functional> <map> <set> <stop_token> <unordered_map> <unordered_set> <variant>)

set(resource_root ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS
    ${resource_root}/icons/*.svg ${resource_root}/examples/*.hitscope ${resource_root}/examples/*.png
    ${resource_root}/examples/index.json ${resource_root}/lessons/*.lesson ${resource_root}/probes/*.py
    ${resource_root}/lessons/*.png ${resource_root}/lessons/*.hitrec
    ${resource_root}/probes/*.gd ${resource_root}/probes/phaser/*.js)
qt_add_resources(hitscope_ui hitscope_resources PREFIX / BASE ${resource_root} FILES ${resources})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(hitscope_ui hitscope_manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
