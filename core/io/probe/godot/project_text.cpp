#include "core/io/probe/godot/project_text.h"

#include "core/io/files.h"
#include "core/io/probe/world/world_facts.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace hitscope::probe {
namespace {

bool isGodotScript(const QString& path)
{
    return path.endsWith(".gd") || path.endsWith(".cs");
}

/// Counts from 1, and is 0 if no line matches. Comments are passed over.
qsizetype firstLineMatching(const QStringList& lines, const QString& pattern)
{
    const QRegularExpression wanted(R"(^(?!\s*(#|//)).*?(?:)" + pattern + ")");
    const auto found = std::ranges::find_if(lines, [&](const QString& line) { return line.contains(wanted); });
    return found != lines.end() ? found - lines.begin() + 1 : 0;
}

/// Patterns for the line that a fact is about, the best first.
QStringList linePatternsFor(JsonFields& fact)
{
    const auto escaped = [](const QString& text) { return QRegularExpression::escape(text); };
    if (fact.has("node")) {
        const QString path = QString::fromStdString(fact.text("node"));
        const QString parent = path.contains('/') ? path.section('/', 0, -2) : ".";
        return {path == "."
                    ? R"(^\[node )"
                    : R"(^\[node name=")" + escaped(path.section('/', -1)) + R"(".* parent=")" + escaped(parent) + '"'};
    }
    if (fact.has("function")) {
        const QString function = escaped(QString::fromStdString(fact.text("function")));
        return {R"((func|void)\s+)" + function + R"(\s*\()", escaped(QString::fromStdString(fact.text("call")))};
    }
    if (fact.has("tile")) {
        return {"^" + escaped(QString::fromStdString(fact.text("tile"))) + R"(/\d+/physics_layer)"};
    }
    return {R"(Shape2D\.new\()", R"(2D\.new\()"};
}

} // namespace

GodotProjectText::GodotProjectText(const QString& folder)
{
    constexpr qint64 mostBytes = qint64{128} << 20;
    if (folder.isEmpty() || !QFileInfo::exists(folder + "/project.godot")) {
        return;
    }
    qint64 bytes = 0;
    for (QDirIterator files(folder, {"*.gd", "*.cs", "*.tscn", "*.tres"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext() && bytes < mostBytes;) {
        if (const auto content = readFile(files.next())) {
            bytes += content->size();
            m_files[QDir(folder).relativeFilePath(files.filePath())] = QString::fromUtf8(*content).split('\n');
        }
    }
}

Site GodotProjectText::siteOf(JsonFields& fact) const
{
    const QString file = QString::fromStdString(fact.text("file")).remove("res://").section("::", 0, 0);
    Site site{.file = file.toStdString(), .call = fact.text("call")};
    const QStringList lines = m_files.value(file);
    for (const QString& pattern : linePatternsFor(fact)) {
        site.line = site.line > 0 ? site.line : firstLineMatching(lines, pattern);
    }
    // Without a line, the node or the function still tells one place from another.
    site.source =
        plainText(site.line > 0 ? lines[site.line - 1].toStdString()
                                : fact.text("node") + fact.text("function") + fact.text("tile") + fact.text("made"));
    return site;
}

std::vector<std::string> GodotProjectText::blindSpots() const
{
    static constexpr std::array<std::pair<const char*, const char*>, 4> unseen{{
        {R"(\b(move_and_collide|MoveAndCollide|test_move|TestMove)\()",
         "What move_and_collide and test_move meet is not recorded"},
        {R"(\b(intersect_(ray|point|shape)|Intersect(Ray|Point|Shape)|cast_motion|get_rest_info)\()",
         "Direct queries of the physics space are not recorded"},
        {R"(\bPhysicsServer2D\.(body_create|area_create|BodyCreate|AreaCreate))",
         "Bodies that are made through PhysicsServer2D have no node, and are not recorded"},
        {R"(\b(has_point|intersects|is_pixel_opaque)\(|\bGeometry2D\.)",
         "Tests that a script makes of rects, points or polygons are not recorded"},
    }};
    std::vector<std::string> sentences;
    for (const auto& [pattern, sentence] : unseen) {
        for (auto file = m_files.begin(); file != m_files.end(); ++file) {
            const bool isGames = isGodotScript(file.key()) && !file.key().startsWith("addons/");
            if (const qsizetype line = isGames ? firstLineMatching(*file, pattern) : 0) {
                sentences.push_back(std::string(sentence) + ", as at " + file.key().toStdString() + ":" +
                                    std::to_string(line) + ".");
                break;
            }
        }
    }
    return sentences;
}

bool GodotProjectText::mayChange(const QString& propertyPattern) const
{
    for (auto file = m_files.begin(); file != m_files.end(); ++file) {
        const QString where = isGodotScript(file.key()) ? "" : R"(NodePath\(.*:)";
        if (firstLineMatching(*file, where + "(?i)(" + propertyPattern + ")") > 0) {
            return true;
        }
    }
    return false;
}

GodotProjectText::Layers GodotProjectText::layersOutside(const std::set<std::string>& scenes) const
{
    static const QRegularExpression node(R"re(^\[node (?:.*type="(\w+)")?)re");
    static const QRegularExpression layer(R"(collision_layer = (\d+))");
    Layers layers;
    const auto add = [&](const QString& type, std::uint32_t bits) {
        // An instance states no type, so it may be of any.
        layers.areas |= type.isEmpty() || type == "Area2D" ? bits : 0;
        layers.movingBodies |= type.isEmpty() || (type.endsWith("Body2D") && type != "StaticBody2D") ? bits : 0;
        layers.staticBodies |= type.isEmpty() || type == "StaticBody2D" ? bits : 0;
    };
    for (auto file = m_files.begin(); file != m_files.end(); ++file) {
        if (!file.key().endsWith(".tscn") || scenes.contains("res://" + file.key().toStdString())) {
            continue;
        }
        QString type = "StaticBody2D";
        std::uint32_t bits = 0;
        for (const QString& line : *file) {
            if (const auto header = node.match(line); header.hasMatch()) {
                add(type, bits);
                type = header.captured(1);
                bits = type.isEmpty() ? 0 : 1;
            } else if (const auto given = layer.match(line); given.hasMatch()) {
                bits = given.captured(1).toUInt();
            }
        }
        add(type, bits);
    }
    return layers;
}

} // namespace hitscope::probe
