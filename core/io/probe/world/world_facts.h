#pragma once

#include "core/io/probe/world/world.h"
#include "core/io/recording/recording_writer.h"
#include "core/io/text/json_fields.h"

#include <set>

namespace hitscope::probe {

/// Reads the facts that the probes of all physics engines state in the same way, into a World and a recording.
/// Any function can throw a ReadFailure.
class WorldFacts {
public:
    WorldFacts(World& world, RecordingWriter& writer) : m_world(world), m_writer(writer) {}

    /// False if it is none of `blind`, `look`, `thing`, `bodyOf`, `tilesOf` and `gone`.
    bool read(JsonFields& fact);
    void addTexture(int number, Image image);
    /// Each sentence is written once.
    void addBlindSpot(const std::string& sentence);
    /// Gives the probe's site of that number an id in the recording. `subject` is the game's name for the object there,
    /// which takes the place of "{subject}" in code. `detail` tells it from other sites on its line.
    SiteId addSite(int number, Site site, const std::string& subject = {}, const std::string& detail = {});
    /// For a probe that begins again, with the same numbers.
    void forgetNumbers();

    /// None for 0.
    [[nodiscard]] SiteId site(int number) const;
    /// 0 is no look, and -1 one that cannot be shown.
    [[nodiscard]] Look look(int number) const;

private:
    struct KnownSite {
        SiteId id = SiteId::None;
        std::string subject{};
    };

    Look readLook(JsonFields& fact);
    /// Null, with a blind spot, for one that no game could use. `toBody` maps its colliders.
    std::shared_ptr<const RecordedBody> readBody(JsonFields& fact, const std::string& owner, const Matrix& toBody);
    void readTiles(JsonFields& fact, Thing& layer);
    void countPixels(const Image& image);

    World& m_world;
    RecordingWriter& m_writer;
    std::unordered_map<int, Image> m_textures;
    std::unordered_map<int, Look> m_looks;
    std::unordered_map<int, KnownSite> m_sites;
    /// So that a line keeps its id when a page is loaded again.
    std::map<std::tuple<std::string, std::int64_t, std::string, std::string,
                        std::map<std::string, std::string, std::less<>>>,
             SiteId>
        m_siteIds;
    std::set<std::string> m_blindSpots;
    std::int64_t m_pixels = 0;
};

/// A whole number from 0 up, which must be there.
int numberAt(JsonFields& fact, std::string_view key);
/// Cut to a length that a sentence can hold, and without control characters.
std::string plainText(const std::string& text, qsizetype mostLetters = 200);
/// The `remedies` of a fact about a site.
std::map<std::string, std::string, std::less<>> remediesIn(JsonFields& fact);
/// A number of a pose. One that is not finite, or is absurdly far off, is held to the limit.
double heldToStage(double number);

} // namespace hitscope::probe
