#include "core/io/probe/phaser/phaser_stream.h"

#include "core/engines/phrasebook.h"
#include "core/io/image/image_codec.h"
#include "core/io/probe/phaser/arcade_tests.h"

namespace hitscope {

PhaserStream::PhaserStream(QString output, std::size_t mostFrames, probe::ScriptLoader loadScript)
    : ProbeReader(std::move(output), mostFrames),
      m_lines(std::move(loadScript), [this](const std::string& doubt) { m_facts->addBlindSpot(doubt); })
{
}

void PhaserStream::take(const QByteArray& message)
{
    if (message.size() > mostBytesInAMessage) {
        stop("the page sent a frame of more than 32 MiB");
    }
    unlessStopped([&] {
        const Json json = orThrow(parseJson(message));
        JsonFields fields(json);
        if (wantsFrames()) {
            readMessage(fields);
        }
    });
}

void PhaserStream::stop(const std::string& cause)
{
    unlessStopped([&] { throw ReadFailure{{.cause = cause}}; });
}

void PhaserStream::readMessage(JsonFields& message)
{
    if (message.has("fault")) {
        throw ReadFailure{{.cause = "the probe failed: " + probe::plainText(message.text("fault"))}};
    }
    if (message.has("version")) {
        if (!m_facts) {
            m_facts.emplace(m_world, writer());
            writer().setEngine("phaser", probe::plainText(message.text("version"), 20));
        }
        m_facts->forgetNumbers();
        m_lines.forget();
        return;
    }
    if (!m_facts) {
        failOnGarbledProbe();
    }
    message.forEachItem("sites", [this](JsonFields& fact) { readSite(fact); });
    probe::addArcadeHits(message, m_world, *m_facts);
    message.forEachItem("facts", [this](JsonFields& fact) { readFact(fact); });
    readChanges(message);
    probe::addArcadeMisses(message, m_world, *m_facts);
    const std::vector<double> view = message.numbers("view", "[x, y, width, height]");
    const auto held = [&](std::size_t i) { return probe::heldToStage(view[i]); };
    writer().addFrame(m_world.takeFrame(
        view.empty() ? std::nullopt
                     : std::optional(Rect::fromSize(held(0), held(1), std::abs(held(2)), std::abs(held(3))))));
}

void PhaserStream::readFact(JsonFields& fact)
{
    if (fact.has("png")) {
        const QByteArray png = QByteArray::fromBase64(QByteArray::fromStdString(fact.text("png")));
        if (!png.startsWith("\x89PNG")) {
            failOnGarbledProbe();
        }
        m_facts->addTexture(probe::numberAt(fact, "texture"), orThrow(decodeImage(png)));
    } else if (fact.has("partsOf")) {
        const std::vector<double> parts = probe::numberRows(fact, "parts");
        probe::Thing& thing = m_world.add(probe::numberAt(fact, "partsOf"));
        thing.parts.resize(std::min<std::size_t>(parts.size(), 100));
        std::transform(parts.begin(), parts.begin() + std::ssize(thing.parts), thing.parts.begin(), toPixel);
    } else if (!m_facts->read(fact)) {
        failOnGarbledProbe();
    }
}

void PhaserStream::readSite(JsonFields& fact)
{
    constexpr std::size_t deepestStack = 16;
    constexpr int most = 1'000'000'000;
    std::vector<probe::StackFrame> stack;
    fact.forEachItem("stack", [&](JsonFields& call) {
        stack.push_back({QString::fromStdString(call.text("address")).left(2000), call.integer("line", 1, 0, most),
                         call.integer("column", 1, 0, most), QString::fromStdString(call.text("function")).left(100)});
    });
    stack.resize(std::min(stack.size(), deepestStack));
    const probe::GameLine line = m_lines.lineOf(stack);
    const std::string name = probe::plainText(fact.text("name"), 60);
    Site site{line.file.isEmpty() ? name : probe::plainText(line.file.toStdString()), line.line,
              probe::plainText(fact.text("call"), 40), probe::plainText(line.text.toStdString(), 400), "phaser-arcade"};
    site.remedies = probe::remediesIn(fact);
    site.deepestOverlap = fact.number("deepest", 0, 0, 1e6);
    std::string subject = probe::subjectOfStatement(line.statement).toStdString();
    if (subject.starts_with("for ")) {
        // A loop can stand in front of one statement only.
        site.remedies.erase("not-flipped");
        site.remedies.erase("picture");
    }
    for (auto& [cause, code] : site.remedies) {
        // The game has the body itself in a variable.
        if (subject == "body" || subject.ends_with("Body")) {
            code = QString::fromStdString(code)
                       .replace("{subject}.body", "{subject}")
                       .replace("{subject}.flipX", "{subject}.gameObject.flipX")
                       .toStdString();
        }
    }
    m_facts->addSite(probe::numberAt(fact, "site"), std::move(site), subject.empty() ? identifierFor(name) : subject,
                     name + " " + std::to_string(line.column));
}

void PhaserStream::readChanges(JsonFields& message)
{
    // A thing, its pose and its depth.
    const std::vector<double> poses = probe::numberRows(message, "poses", 8);
    for (const double* row = poses.data(); row != poses.data() + poses.size(); row += 8) {
        if (probe::Thing* thing = m_world.find(toPixel(row[0]))) {
            const auto held = [&](int i) { return probe::heldToStage(row[i]); };
            thing->pose = {held(1), held(2), held(3), held(4), held(5), held(6)};
            thing->depth = std::clamp(row[7], -1e8, 1e8);
        }
    }
    const std::vector<double> looks = probe::numberRows(message, "looks", 2);
    for (std::size_t i = 0; i < looks.size(); i += 2) {
        if (probe::Thing* thing = m_world.find(toPixel(looks[i])); thing != nullptr && !thing->tiles.isEmpty()) {
            thing->showsTiles = looks[i + 1] > 0;
        } else if (thing != nullptr) {
            thing->look = m_facts->look(toPixel(looks[i + 1]));
        }
    }
}

} // namespace hitscope
