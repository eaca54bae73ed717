#include "app/record/game_process.h"
#include "app/record/page_scripts.h"
#include "core/io/files.h"
#include "core/io/probe/phaser/phaser_stream.h"

#include <QDeadlineTimer>
#include <QTemporaryDir>
#include <iostream>
#include <unistd.h>

namespace hitscope {
namespace {

/// The function through which the probe speaks. The probe takes it off the page before the page's own scripts run.
constexpr const char* probeBinding = "hitscopeProbe";

/// The probe's files share one scope, which the page cannot see.
std::string phaserProbeSource()
{
    QByteArray source = "(() => {\n'use strict';\n";
    for (const QFileInfo& file : QDir(":/probes/phaser").entryInfoList({"*.js"}, QDir::Files, QDir::Name)) {
        source += *readFile(file.filePath());
    }
    return source.toStdString() + "})();\n";
}

/// The browser's first tab, with the probe in it.
class RecordedPage {
public:
    RecordedPage(DevToolsPipe& pipe, const RecordRequest& request, QUrl address)
        : m_pipe(pipe), m_scripts(pipe), m_address(std::move(address)), m_isUnattended(request.frames),
          m_stream(request.output, request.mostFrames(),
                   [this](const QString& script, int line) { return m_scripts.load(script, line); })
    {
    }

    PhaserStream& stream() { return m_stream; }
    /// Why the browser was closed before any game was seen.
    [[nodiscard]] const std::optional<Error>& failure() const { return m_failure; }
    [[nodiscard]] const std::string& whyNoGame() const { return m_whyNoGame; }

    bool read(int milliseconds)
    {
        if (!std::exchange(m_hasAskedForTabs, true)) {
            m_pipe.send("Target.setDiscoverTargets", {{"discover", true}});
        }
        const auto event = m_pipe.nextEvent(milliseconds);
        if (event) {
            take(event->value("method", ""), event->contains("params") ? event->at("params") : Json::object());
        }
        if (m_pipe.droppedCount() > 0) {
            m_stream.stop("the browser sent a message of more than 128 MiB");
        }
        if (m_untilGameIsMissed.hasExpired() && !m_stream.hasHeardProbe()) {
            m_untilGameIsMissed = QDeadlineTimer::Forever;
            missGame();
        }
        // Nobody is there to close a browser whose frames will never come.
        if (m_isUnattended && m_untilGameHasStalled.hasExpired() && m_stream.wantsFrames()) {
            m_stream.stop("the game has shown no frame for 20 seconds");
        }
        if (m_isUnattended && m_stream.failure()) {
            close();
        }
        return event.has_value();
    }

    void close()
    {
        if (!std::exchange(m_isClosing, true)) {
            m_pipe.send("Browser.close");
        }
    }

private:
    void take(const std::string& method, const Json& parameters)
    {
        constexpr std::chrono::seconds patience{10};
        constexpr int mostErrorsShown = 5;
        if (method == "Runtime.bindingCalled" && parameters.value("name", "") == probeBinding) {
            // The game that started last is the one that is recorded.
            const auto& payload = parameters.at("payload").get_ref<const std::string&>();
            const int context = parameters.value("executionContextId", 0);
            m_context = payload.starts_with(R"({"version")") ? context : m_context;
            if (context == m_context) {
                m_stream.take(QByteArray::fromRawData(payload.data(), std::ssize(payload)));
                m_untilGameHasStalled.setRemainingTime(2 * patience);
            }
        } else if (method == "Runtime.exceptionThrown" && m_errorsShown++ < mostErrorsShown) {
            const Json details = parameters.value("exceptionDetails", Json::object());
            const std::string text =
                details.value("exception", Json::object()).value("description", details.value("text", ""));
            std::cerr << "hitscope: the page threw "
                      << probe::plainText(QString::fromStdString(text).section('\n', 0, 1).simplified().toStdString(),
                                          300)
                      << '\n';
        } else if (method == "Debugger.scriptParsed") {
            m_scripts.add(parameters, m_session);
        } else if (method == "Page.loadEventFired" && m_untilGameIsMissed.isForever()) {
            m_untilGameIsMissed.setRemainingTime(patience);
        } else if (method == "Target.targetCreated" && m_session.empty() &&
                   parameters.at("targetInfo").value("type", "") == "page") {
            m_target = parameters.at("targetInfo").value("targetId", "");
            if (const Status opened = open(); !opened) {
                m_failure = opened.error().inFile(m_address.toString().toStdString());
                close();
            }
        } else if ((method == "Target.targetCrashed" || method == "Target.targetDestroyed") &&
                   parameters.value("targetId", "") == m_target) {
            close();
        }
    }

    Status open()
    {
        const auto attached = m_pipe.call("Target.attachToTarget", {{"targetId", m_target}, {"flatten", true}});
        if (!attached) {
            return attached.error();
        }
        m_session = attached->value("sessionId", "");
        const std::array<std::pair<const char*, Json>, 6> steps{{
            {"Runtime.enable", Json::object()},
            {"Page.enable", Json::object()},
            // The debugger only lists the scripts. It must not stop at a `debugger` statement.
            {"Debugger.enable", Json::object()},
            {"Debugger.setBreakpointsActive", {{"active", false}}},
            {"Runtime.addBinding", {{"name", probeBinding}}},
            {"Page.addScriptToEvaluateOnNewDocument", {{"source", phaserProbeSource()}}},
        }};
        for (const auto& [method, parameters] : steps) {
            if (const auto done = m_pipe.call(method, parameters, m_session); !done) {
                return done.error();
            }
        }
        const auto shown =
            m_pipe.call("Page.navigate", {{"url", m_address.toString(QUrl::FullyEncoded).toStdString()}}, m_session);
        const std::string problem = shown ? shown->value("errorText", "") : shown.error().cause;
        if (!problem.empty()) {
            return Error{.cause = "the page cannot be loaded (" + problem + "). Is its server running?"};
        }
        // The keys would otherwise go to the address bar.
        m_pipe.send("Page.bringToFront", Json::object(), m_session);
        return Done{};
    }

    void missGame()
    {
        const auto found = m_pipe.call(
            "Runtime.evaluate", {{"expression", "String(globalThis.Phaser?.VERSION ?? '').slice(0, 2)"}}, m_session);
        const std::string version = found ? found->value("result", Json::object()).value("value", "") : "";
        m_whyNoGame = version == "2."    ? "The page has Phaser 2 or CE, and only Phaser 3 and 4 can be recorded"
                      : !version.empty() ? "The page has Phaser, but started no game"
                                         : m_whyNoGame;
        if (m_isUnattended) {
            close();
        } else {
            std::cerr << "hitscope: so far: " << m_whyNoGame << ".\n";
        }
    }

    DevToolsPipe& m_pipe;
    PageScripts m_scripts;
    QUrl m_address;
    bool m_isUnattended;
    PhaserStream m_stream;
    std::string m_target;
    std::string m_session;
    int m_context = -1;
    bool m_hasAskedForTabs = false;
    bool m_isClosing = false;
    QDeadlineTimer m_untilGameIsMissed{QDeadlineTimer::Forever};
    QDeadlineTimer m_untilGameHasStalled{QDeadlineTimer::Forever};
    std::int64_t m_errorsShown = 0;
    std::optional<Error> m_failure;
    std::string m_whyNoGame = "No game of Phaser 3 or 4 started on the page. For one in a frame from another server, "
                              "give that frame's own address";
};

} // namespace

Result<GameOutcome> recordBrowser(const RecordRequest& request)
{
    QStringList command = request.command;
    const auto address = std::find_if(command.rbegin(), std::prev(command.rend()),
                                      [](const QString& word) { return !word.startsWith('-'); });
    if (address == std::prev(command.rend())) {
        return Error{
            command.front().toStdString(), {}, "give the game's address after it, such as http://localhost:5173"};
    }
    const QUrl url = QUrl::fromUserInput(*address, QDir::currentPath());
    command.erase(std::prev(address.base()));
    for (const QString& word : command) {
        if (word.startsWith("--user-data-dir") || word.startsWith("--remote-debugging")) {
            return Error{word.toStdString(),
                         {},
                         "the recorder gives the browser a profile and a pipe of its own, so leave this out"};
        }
    }
    const QTemporaryDir profile;
    DevToolsPipe pipe;
    if (!profile.isValid() || !pipe.isOpen()) {
        return Error{QDir::tempPath().toStdString(), {}, "a profile for the browser cannot be made there"};
    }
    command << "--remote-debugging-pipe"
            << "--user-data-dir=" + profile.path() << "--no-first-run"
            << "--no-default-browser-check"
            << "--disable-background-networking"
            << "--disable-component-update"
            << "--log-level=3"
            << "about:blank";
    QProcess browser;
    pipe.attachTo(browser);
    RecordedPage page(pipe, request, url);
    auto outcome = followGame(browser, command, request, page.stream(),
                              {[&](int milliseconds) { return page.read(milliseconds); }, [&] { page.close(); }});
    if (page.failure()) {
        return *page.failure();
    }
    if (outcome && outcome->frames == 0 && outcome->exitStatus != 0 && geteuid() == 0 &&
        !command.contains("--no-sandbox")) {
        return Error{command.front().toStdString(), {}, "it does not run as root unless --no-sandbox follows its name"};
    }
    if (outcome) {
        outcome->whyNoFrame = page.whyNoGame();
    }
    return outcome;
}

} // namespace hitscope
