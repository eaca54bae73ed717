#pragma once

#include "core/io/probe/probe_reader.h"
#include "core/io/probe/pygame/art_matcher.h"

#include <deque>

namespace hitscope {

/// Turns what the pygame probe sends into a recording. resources/probes/pygame/hitscope_probe/stream.py writes it.
class PygameStream : public ByteProbeReader {
public:
    using ByteProbeReader::ByteProbeReader;

private:
    void readMessage(char kind, QByteArrayView content) override;
    void readFacts(QByteArrayView content);
    void readImage(QByteArrayView content);
    void readFrame(QByteArrayView content);

    ArtMatcher m_matcher;
    /// Both by the probe's numbers.
    std::vector<ProbeImage> m_images{ProbeImage{}};
    std::deque<std::string> m_words{std::string()};
    std::unordered_map<SiteId, Site> m_sites;
};

} // namespace hitscope
