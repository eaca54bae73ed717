#pragma once

#include "app/record/devtools_pipe.h"
#include "core/io/probe/phaser/script_lines.h"

namespace hitscope {

/// The scripts that a page has loaded, and their source maps, as the browser hands them out.
class PageScripts {
public:
    explicit PageScripts(DevToolsPipe& pipe) : m_pipe(pipe) {}

    /// For the event Debugger.scriptParsed.
    void add(const Json& script, const std::string& session);
    /// A source map is fetched only from the server that its script came from.
    std::optional<probe::PageScript> load(const QString& address, int line);

private:
    struct Parsed {
        std::string id{};
        std::string session{};
        std::string frame{};
        int lastLine = 0;
        QString mapAddress{};
        /// Its address comes from a comment in it.
        bool isRenamed = false;
    };

    Result<QByteArray> fetch(const QUrl& address, const Parsed& script);

    DevToolsPipe& m_pipe;
    /// By the address and the first line. A script that is loaded again takes the place of the old one.
    std::map<std::pair<QString, int>, Parsed> m_scripts;
};

} // namespace hitscope
