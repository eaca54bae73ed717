#pragma once

#include "core/io/probe/phaser/source_map.h"

#include <functional>
#include <map>

namespace hitscope::probe {

/// A script of a page, as the browser has it.
struct PageScript {
    QString text{};
    /// Of the page's lines, counted from 0, if the script is part of one.
    int firstLine = 0;
    /// Empty if it names no source map. The bytes are an error if that cannot be had.
    QUrl mapAddress{};
    Result<QByteArray> map = QByteArray();
};

/// The script at this address that holds this line, counted from 0.
using ScriptLoader = std::function<std::optional<PageScript>(const QString& address, int line)>;

/// One call of a stack. Its line and its column count from 1.
struct StackFrame {
    QString address{};
    int line = 0;
    int column = 0;
    QString function{};
};

/// A line that the game's author wrote.
struct GameLine {
    QString file{};
    int line = 0;
    /// Both are empty for minified code. The statement starts on this line or on one before, and ends with this one.
    QString text{};
    QString statement{};
    /// Only for minified code.
    int column = 0;
};

/// Finds the game's own line in a stack that passes through Phaser, by source maps where there are some.
class ScriptLines {
public:
    /// `onDoubt` gets a sentence when a line is of little use.
    ScriptLines(ScriptLoader load, std::function<void(const std::string&)> onDoubt)
        : m_load(std::move(load)), m_onDoubt(std::move(onDoubt))
    {
    }

    /// The innermost call first.
    GameLine lineOf(const std::vector<StackFrame>& stack);
    /// For a page that has been loaded again, and may have changed.
    void forget() { m_scripts.clear(); }

private:
    struct Script {
        QStringList lines{};
        int firstLine = 0;
        std::optional<SourceMap> map{};
    };

    /// Null if the browser does not have it.
    const Script* scriptOf(const StackFrame& frame);
    /// Nothing if the call is Phaser's own, or the bundler's.
    std::optional<GameLine> lineOf(const StackFrame& frame);

    ScriptLoader m_load;
    std::function<void(const std::string&)> m_onDoubt;
    std::multimap<QString, Script> m_scripts;
};

/// How code that follows this statement can name the object that it makes or changes. Empty if that is not plain.
QString subjectOfStatement(const QString& statement);

} // namespace hitscope::probe
