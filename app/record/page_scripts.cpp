#include "app/record/page_scripts.h"

#include "core/io/files.h"

namespace hitscope {
namespace {

QByteArray contentOfDataAddress(const QString& address)
{
    const QByteArray content = address.section(',', 1).toUtf8();
    return address.section(',', 0, 0).endsWith(";base64") ? QByteArray::fromBase64(content)
                                                          : QByteArray::fromPercentEncoding(content);
}

} // namespace

void PageScripts::add(const Json& script, const std::string& session)
{
    constexpr std::size_t mostScripts = 50'000;
    const QString address = QString::fromStdString(script.value("url", ""));
    if (!address.isEmpty() && m_scripts.size() < mostScripts) {
        m_scripts[{address, script.value("startLine", 0)}] = {
            script.value("scriptId", ""),
            session,
            script.value("executionContextAuxData", Json::object()).value("frameId", ""),
            script.value("endLine", 0),
            QString::fromStdString(script.value("sourceMapURL", "")),
            script.value("hasSourceURL", false)};
    }
}

std::optional<probe::PageScript> PageScripts::load(const QString& address, int line)
{
    const auto after = m_scripts.upper_bound({address, line});
    if (after == m_scripts.begin() || std::prev(after)->first.first != address ||
        std::prev(after)->second.lastLine < line) {
        return std::nullopt;
    }
    const auto& [key, parsed] = *std::prev(after);
    const auto source = m_pipe.call("Debugger.getScriptSource", {{"scriptId", parsed.id}}, parsed.session);
    if (!source) {
        return std::nullopt;
    }
    probe::PageScript script{QString::fromStdString(source->value("scriptSource", "")), key.second};
    if (parsed.mapAddress.startsWith("data:")) {
        script.mapAddress = address;
        script.map = contentOfDataAddress(parsed.mapAddress);
    } else if (!parsed.mapAddress.isEmpty()) {
        script.mapAddress = QUrl(address).resolved(parsed.mapAddress);
        const auto serverOf = [](const QUrl& url) {
            return url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
        };
        // A script can call itself anything in a comment, so the server is the one that the browser knows it came from.
        const bool isOwn = !parsed.isRenamed && serverOf(script.mapAddress) == serverOf(address);
        script.map = isOwn ? fetch(script.mapAddress, parsed) : Error{.cause = "it is not on the script's own server"};
    }
    return script;
}

Result<QByteArray> PageScripts::fetch(const QUrl& address, const Parsed& script)
{
    constexpr qsizetype mostBytes = qsizetype{100} << 20;
    if (address.isLocalFile()) {
        return readFile(address.toLocalFile());
    }
    const auto loaded = m_pipe.call("Network.loadNetworkResource",
                                    {{"frameId", script.frame},
                                     {"url", address.toString(QUrl::FullyEncoded).toStdString()},
                                     {"options", {{"disableCache", true}, {"includeCredentials", false}}}},
                                    script.session);
    const std::string stream = loaded ? loaded->value("resource", Json::object()).value("stream", "") : "";
    if (stream.empty()) {
        return Error{.cause = "the server does not give it"};
    }
    QByteArray bytes;
    bool hasEnded = false;
    while (!hasEnded && bytes.size() <= mostBytes) {
        const auto piece = m_pipe.call("IO.read", {{"handle", stream}, {"size", 1 << 22}}, script.session);
        if (!piece) {
            return piece.error();
        }
        const QByteArray data = QByteArray::fromStdString(piece->value("data", ""));
        bytes += piece->value("base64Encoded", false) ? QByteArray::fromBase64(data) : data;
        hasEnded = piece->value("eof", true);
    }
    m_pipe.send("IO.close", {{"handle", stream}}, script.session);
    return hasEnded ? Result<QByteArray>(bytes) : Error{.cause = "it is larger than 100 MiB"};
}

} // namespace hitscope
