#pragma once

#include "core/io/probe/phaser/script_lines.h"
#include "core/io/probe/probe_reader.h"
#include "core/io/probe/world/world_facts.h"

namespace hitscope {

/// Turns what the Phaser probe sends into a recording. resources/probes/phaser/outbox.js writes it. Any script of the
/// page could have done so instead, so nothing in it is trusted.
class PhaserStream : public ProbeReader {
public:
    static constexpr qsizetype mostBytesInAMessage = qsizetype{32} << 20;

    PhaserStream(QString output, std::size_t mostFrames, probe::ScriptLoader loadScript);

    /// One whole message, as JSON.
    void take(const QByteArray& message);
    /// Ends the recording early, for a cause that it then names.
    void stop(const std::string& cause);

private:
    void readMessage(JsonFields& message);
    void readFact(JsonFields& fact);
    void readSite(JsonFields& fact);
    void readChanges(JsonFields& message);

    probe::World m_world;
    std::optional<probe::WorldFacts> m_facts;
    probe::ScriptLines m_lines;
};

} // namespace hitscope
