#pragma once

#include "core/io/probe/godot/frame_tests.h"
#include "core/io/probe/probe_reader.h"
#include "core/io/probe/world/world_facts.h"

namespace hitscope {

/// Turns what the Godot probe sends into a recording. resources/probes/godot/watcher.gd writes it.
class GodotStream : public ByteProbeReader {
public:
    using ByteProbeReader::ByteProbeReader;

    void finish() override;

private:
    void readMessage(char kind, QByteArrayView content) override;
    void readFact(JsonFields& fact);
    void readBeginning(JsonFields& fact);
    void readTexture(QByteArrayView content);
    void readEvents(QByteArrayView content);
    void readPoses(QByteArrayView content);
    void writeFrame();

    probe::World m_world;
    std::optional<probe::WorldFacts> m_facts;
    std::optional<probe::GodotProjectText> m_project;
    probe::GodotNodes m_nodes;
    probe::GodotContacts m_contacts;
    probe::DeafHandlers m_handlers;
    /// The things whose poses come next.
    std::vector<std::int32_t> m_moved;
    /// Set while a frame waits for its signals, which Godot sends in the next one.
    std::optional<Rect> m_view;
};

} // namespace hitscope
