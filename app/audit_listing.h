#pragma once

#include "app/report.h"
#include "core/io/godot/godot_audit.h"

namespace hitscope {

/// The audit of the colliders of one scene, or of all the scenes of a Godot project, as `hitscope audit` prints it.
class AuditListing {
public:
    explicit AuditListing(double allowance) : m_allowance(allowance) {}

    /// Audits a scene. `path` is set for one of a project's scenes. A finding that an earlier one of them had at the
    /// same line, as each instance of a scene has, is then listed once.
    void add(const Scene& scene, const QString& path, const std::function<void(double)>& progress);
    void addUnread(const Error& error);

    /// Sets the exit status too.
    void print(Report& report);
    /// A scene without findings is one test that passes, since a CI server takes an empty file for a failure.
    [[nodiscard]] QByteArray toJUnit(const QString& path) const;

private:
    struct Entry {
        AuditFinding finding;
        GodotSource source;
        /// Of a project: the scene in which it was found.
        QString scene;
        Json json;

        [[nodiscard]] std::string heading() const;
        [[nodiscard]] std::string sentences() const;
    };
    using Entries = std::vector<Entry>;

    static void addOnce(Entries& entries, Entry entry);
    static void list(Report& report, const std::string& title, const Entries& entries, std::size_t most);

    double m_allowance;
    Entries m_findings;
    Entries m_intended;
    Entries m_notes;
    std::vector<std::string> m_blindSpots;
    std::vector<std::string> m_errors;
    std::int64_t m_audited = 0;
    /// The scenes of a project that were read.
    std::int64_t m_scenes = 0;
};

} // namespace hitscope
