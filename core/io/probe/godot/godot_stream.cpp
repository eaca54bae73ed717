#include "core/io/probe/godot/godot_stream.h"

#include "core/scene/physics_words.h"

#include <cstring>

namespace hitscope {
namespace {

/// As in watcher.gd.
enum class GodotEvent { Entered, Exited, Slid, Ray, Look };

template <class Number> std::vector<Number> numbersInBytes(QByteArrayView bytes)
{
    std::vector<Number> numbers(static_cast<std::size_t>(bytes.size()) / sizeof(Number));
    if (!numbers.empty()) {
        std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(Number));
    }
    return numbers;
}

} // namespace

void GodotStream::finish()
{
    if (m_project) {
        for (const SiteId site : m_handlers.find(*m_project)) {
            writer().describeSite(site, {.isDeaf = true});
        }
    }
    ByteProbeReader::finish();
}

void GodotStream::readMessage(char kind, QByteArrayView content)
{
    if (kind == 'J') {
        const Json json = orThrow(parseJson(content.toByteArray()));
        JsonFields fact(json);
        return fact.has("engine") ? readBeginning(fact) : readFact(fact);
    }
    switch (m_facts ? kind : 0) {
    case 'I':
        return readTexture(content);
    case 'O':
        readEvents(content);
        return writeFrame();
    case 'E':
        return readEvents(content);
    case 'N':
        m_moved = numbersInBytes<std::int32_t>(content);
        return;
    case 'P':
        return readPoses(content);
    default:
        failOnGarbledProbe();
    }
}

void GodotStream::readBeginning(JsonFields& fact)
{
    writer().setEngine(fact.text("engine"), fact.text("version"));
    setProcess(probe::numberAt(fact, "process"));
    m_facts.emplace(m_world, writer());
    m_project.emplace(QString::fromStdString(fact.text("project")));
    const Json::array_t& names = fact.list("layers");
    for (int layer = 1; layer <= std::min<std::ptrdiff_t>(collisionLayerCount, std::ssize(names)); ++layer) {
        if (const Json& name = names[static_cast<std::size_t>(layer - 1)];
            name.is_string() && !name.get_ref<const std::string&>().empty()) {
            writer().nameLayer(layer, probe::plainText(name.get<std::string>()));
        }
    }
    for (const std::string& sentence : m_project->blindSpots()) {
        m_facts->addBlindSpot(sentence);
    }
}

void GodotStream::readFact(JsonFields& fact)
{
    constexpr int most = std::numeric_limits<int>::max();
    if (!m_facts || !m_project) {
        failOnGarbledProbe();
    }
    if (fact.has("site")) {
        Site site = m_project->siteOf(fact);
        site.method = "godot";
        site.remedies = probe::remediesIn(fact);
        m_facts->addSite(probe::numberAt(fact, "site"), std::move(site));
    } else if (!m_facts->read(fact)) {
        failOnGarbledProbe();
    } else if (fact.has("thing")) {
        probe::GodotNode& node = m_nodes[probe::numberAt(fact, "thing")];
        node = {.scene = fact.text("scene"), .world = fact.integer("world", 0, 0, most)};
        for (const Json& id : fact.list("ancestors")) {
            node.ancestors.push_back(id.is_number_integer() ? id.get<int>() : 0);
        }
    } else if (fact.has("bodyOf")) {
        probe::GodotNode& node = m_nodes[probe::numberAt(fact, "bodyOf")];
        JsonFields sites = fact.object("sites");
        node.bodiesSite = m_facts->site(sites.integer("bodies", 0, 0, most));
        node.areasSite = m_facts->site(sites.integer("areas", 0, 0, most));
        node.lags = fact.boolean("lags", false);
        node.isBody = true;
    } else if (fact.has("gone")) {
        std::erase_if(m_nodes, [this](const auto& entry) { return m_world.find(entry.first) == nullptr; });
        std::erase_if(m_contacts.overlaps, [this](const auto& pair) { return !m_nodes.contains(pair.first); });
        std::erase_if(m_contacts.signallers, [this](probe::ThingId id) { return !m_nodes.contains(id); });
    }
}

void GodotStream::readTexture(QByteArrayView content)
{
    constexpr qsizetype headerSize = 12;
    if (content.size() < headerSize) {
        failOnGarbledProbe();
    }
    const auto header = numbersInBytes<std::int32_t>(content.first(headerSize));
    m_facts->addTexture(header[0], imageOfRgba(content.sliced(headerSize), header[1], header[2]));
}

void GodotStream::readEvents(QByteArrayView content)
{
    const auto numbers = numbersInBytes<std::int32_t>(content);
    for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) {
        const probe::GodotContacts::Pair pair{numbers[i + 1], numbers[i + 2]};
        switch (static_cast<GodotEvent>(numbers[i])) {
        case GodotEvent::Entered:
            m_contacts.overlaps.insert(pair);
            m_contacts.signallers.insert(pair.first);
            break;
        case GodotEvent::Exited:
            m_contacts.overlaps.erase(pair);
            break;
        case GodotEvent::Slid:
            m_contacts.slides.insert(pair);
            break;
        case GodotEvent::Ray:
            m_contacts.rays.insert(pair);
            break;
        case GodotEvent::Look:
            if (probe::Thing* thing = m_world.find(pair.first); thing != nullptr && !thing->tiles.isEmpty()) {
                thing->showsTiles = pair.second != 0;
            } else if (thing != nullptr) {
                thing->look = m_facts->look(pair.second);
            }
            break;
        default:
            failOnGarbledProbe();
        }
    }
}

void GodotStream::readPoses(QByteArrayView content)
{
    // Godot can be built with reals of either size.
    const std::size_t count = 6 * m_moved.size() + 4;
    std::vector<double> numbers = numbersInBytes<double>(content);
    if (numbers.size() != count) {
        const auto floats = numbersInBytes<float>(content);
        numbers.assign(floats.begin(), floats.end());
    }
    if (numbers.size() != count) {
        failOnGarbledProbe();
    }
    // Digits past these are noise, and would only make the file larger.
    std::ranges::transform(numbers, numbers.begin(),
                           [](double number) { return std::round(probe::heldToStage(number) * 1e5) / 1e5; });
    const double* m = numbers.data();
    for (const probe::ThingId id : m_moved) {
        if (probe::Thing* thing = m_world.find(id)) {
            thing->pose = {m[0], m[1], m[2], m[3], m[4], m[5]};
        }
        m += 6;
    }
    m_view = Rect::fromSize(m[0], m[1], m[2], m[3]);
}

void GodotStream::writeFrame()
{
    if (m_view && wantsFrames()) {
        probe::assignArt(m_world, m_nodes);
        probe::addGodotTests(m_world, m_nodes, m_contacts, m_handlers);
        m_handlers.watch(m_world, m_nodes);
        writer().addFrame(m_world.takeFrame(m_view));
    }
    m_view.reset();
    m_contacts.slides.clear();
    m_contacts.rays.clear();
}

} // namespace hitscope
