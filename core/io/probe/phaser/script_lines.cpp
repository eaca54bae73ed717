#include "core/io/probe/phaser/script_lines.h"

#include <QDir>
#include <QRegularExpression>

namespace hitscope::probe {
namespace {

constexpr qsizetype longestWrittenLine = 400;

/// "src/player.js", without the server, the bundler's scheme or the query.
QString fileNameOf(const QUrl& address)
{
    static const QRegularExpression leading(R"(^(\.{0,2}/)+)");
    const QString path = QDir::cleanPath(address.path());
    const QString name = address.isLocalFile() ? path : QString(path).remove(leading);
    return name.isEmpty() || address.path().endsWith('/') ? name + (name.isEmpty() ? "" : "/") + "index.html" : name;
}

bool isPhaserFile(const QUrl& address)
{
    static const QRegularExpression phaser(
        R"((^|/)phaser([-._](min|esm|arcade|physics|core|v?\d[\w.]*|(?=\w*[A-Z\d])\w{8}))*\.m?js$|node_modules/|(^|/)phaser(@[\w.-]+)?/(src|dist)/)");
    return address.path().contains(phaser);
}

/// The names of Phaser's functions that lie between a game's call and the probe. Minifying leaves them as they are.
bool isPhaserFunction(const QString& function, const QString& called)
{
    static const QRegularExpression names(
        "^(enable|enableBody|existing|sprite|image|static(Sprite|Image|Group|Body)|body|group|collider|overlap|"
        "createCallbackHandler|createMultiple|createFromConfig|getHandler|getFirst(Dead)?|setBodySize|setSize|"
        "setOffset|"
        "setCircle|setInteractive|setHitArea(FromTexture)?|initialize|(Static)?PhysicsGroup|Group|Body)$");
    return function.contains(names) || (function == "add" && called == "createCallbackHandler") ||
           (function == "create" && called == "add") || (function == "get" && called == "getFirst");
}

GameLine lineInText(const QUrl& address, const QStringList& lines, int index, int number)
{
    constexpr int longestStatement = 12;
    GameLine found{fileNameOf(address), number};
    if (index < 0 || index >= lines.size() || lines[index].size() > longestWrittenLine) {
        return found;
    }
    found.text = found.statement = lines[index].trimmed();
    for (int before = index - 1; before >= std::max(0, index - longestStatement); --before) {
        const QString earlier = lines[before].left(longestWrittenLine).trimmed();
        if (!found.statement.startsWith('.') && !earlier.endsWith('=')) {
            break;
        }
        found.statement.prepend(earlier.startsWith("//") ? "" : earlier);
    }
    return found;
}

} // namespace

const ScriptLines::Script* ScriptLines::scriptOf(const StackFrame& frame)
{
    constexpr std::size_t mostScripts = 2000;
    for (auto [known, end] = m_scripts.equal_range(frame.address); known != end; ++known) {
        const Script& script = known->second;
        if (script.lines.isEmpty() ||
            (frame.line > script.firstLine && frame.line <= script.firstLine + script.lines.size())) {
            return script.lines.isEmpty() ? nullptr : &script;
        }
    }
    if (m_scripts.size() >= mostScripts) {
        return nullptr;
    }
    Script& script = m_scripts.emplace(frame.address, Script())->second;
    const auto loaded = m_load(frame.address, frame.line - 1);
    if (!loaded) {
        return nullptr;
    }
    script = {loaded->text.split('\n'), loaded->firstLine};
    if (!loaded->mapAddress.isEmpty()) {
        if (auto map = loaded->map ? SourceMap::parse(*loaded->map, loaded->mapAddress) : loaded->map.error()) {
            script.map = std::move(*map);
        } else {
            m_onDoubt("The source map of " + fileNameOf(frame.address).toStdString() + " cannot be read (" +
                      map.error().cause + "), so lines are those of that file.");
        }
    }
    return &script;
}

std::optional<GameLine> ScriptLines::lineOf(const StackFrame& frame)
{
    if (frame.address.isEmpty() || isPhaserFile(frame.address)) {
        return std::nullopt;
    }
    const Script* script = scriptOf(frame);
    if (script == nullptr) {
        return GameLine{fileNameOf(frame.address), frame.line};
    }
    const int index = frame.line - 1 - script->firstLine;
    if (!script->map) {
        GameLine own = lineInText(frame.address, script->lines, index, frame.line);
        if (own.text.isEmpty()) {
            own.column = frame.column;
            m_onDoubt(own.file.toStdString() + " is minified and has no source map, so its lines say little.");
        }
        return own;
    }
    const auto origin = script->map->originOf(index, frame.column - 1);
    if (!origin || isPhaserFile(origin->source->address)) {
        return std::nullopt;
    }
    return lineInText(origin->source->address, origin->source->text.split('\n'), origin->line, origin->line + 1);
}

GameLine ScriptLines::lineOf(const std::vector<StackFrame>& stack)
{
    QString called;
    for (const StackFrame& frame : stack) {
        if (const auto line = lineOf(frame)) {
            // A bundle without a map may hold Phaser itself, whose calls are then told by their names.
            const Script* script = scriptOf(frame);
            const bool mayBePhaser =
                script != nullptr && !script->map && (line->text.isEmpty() || script->lines.size() > 20'000);
            if (!mayBePhaser || !isPhaserFunction(frame.function, called) || &frame == &stack.back()) {
                return *line;
            }
        }
        called = frame.function;
    }
    return {};
}

QString subjectOfStatement(const QString& statement)
{
    static const QString name = R"(([A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*?))";
    static const QString assigned = R"(^(?:(?:const|let|var)\s+)?)" + name + R"((?:\s*:[^=]+)?\s*=[^=>])";
    static const std::array<std::pair<QRegularExpression, QString>, 6> forms{{
        {QRegularExpression(R"(\.(?:existing|enable|enableBody)\(\s*)" + name + R"(\s*[,)])"), "%1"},
        {QRegularExpression(assigned + R"(.*[gG]roup\()"), "for (const child of %1.getChildren()) child"},
        {QRegularExpression(assigned), "%1"},
        {QRegularExpression(name + R"(\.createMultiple\()"), "for (const child of %1.getChildren()) child"},
        {QRegularExpression(name + R"(\.(?:create|get|add)\()"), "%1.getLast(true)"},
        {QRegularExpression(R"((?:^|[\s;{(]))" + name + R"((?:\.body)?!?\.set[A-Z]\w*\()"), "%1"},
    }};
    for (const auto& [pattern, subject] : forms) {
        if (const auto match = pattern.match(statement); match.hasMatch()) {
            return subject.arg(match.captured(1));
        }
    }
    return {};
}

} // namespace hitscope::probe
