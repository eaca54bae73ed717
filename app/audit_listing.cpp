#include "app/audit_listing.h"

#include "core/io/scene/checks.h"
#include "core/io/scene/intended.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

#include <QDir>

namespace hitscope {
namespace {

/// From the working folder if the file lies in it, as a CI server wants it.
std::string pathForListing(const QString& path)
{
    const QString relative = QDir::current().relativeFilePath(path);
    return (relative.startsWith("..") ? path : relative).toStdString();
}

Json auditFindingToJson(const Scene& scene, const AuditFinding& finding, const GodotSource& source)
{
    const auto path = [&](std::optional<NodeId> id) { return id ? Json(pathOf(scene, *id)) : Json(); };
    const SpriteAsset* sprite = finding.frame ? &scene.sprite(finding.frame.sprite) : nullptr;
    const Json code = source.code.empty() ? Json() : Json(source.code);
    return {
        {"cause", idOf(finding.cause)},
        {"verdict", finding.verdict ? Json(idOf(*finding.verdict)) : Json()},
        {"text", finding.text},
        {"a", path(finding.a)},
        {"b", path(finding.b)},
        {"count", finding.count},
        {"worst", std::round(finding.worst * 100) / 100},
        {"sprite", sprite != nullptr ? Json(sprite->name) : Json()},
        {"frame", sprite != nullptr ? Json(sprite->frames[finding.frame.frame].name) : Json()},
        {"source", source.file.isEmpty() ? Json() : Json{{"file", pathForListing(source.file)}, {"line", source.line}}},
        {"remedy", finding.remedy.empty() ? Json() : Json{{"text", finding.remedy}, {"code", code}}}};
}

} // namespace

std::string AuditListing::Entry::heading() const
{
    const std::string file =
        source.file.isEmpty() ? "" : pathForListing(source.file) + ":" + std::to_string(source.line) + ": ";
    return file + finding.place + ": " + titleOf(finding.cause);
}

std::string AuditListing::Entry::sentences() const
{
    return finding.text + (finding.remedy.empty() ? "" : " " + finding.remedy);
}

void AuditListing::add(const Scene& scene, const QString& path, const std::function<void(double)>& progress)
{
    const Audit audit = auditColliders(scene, m_allowance, {}, progress);
    std::vector<AuditFinding> all = audit.findings;
    all.insert(all.end(), audit.notes.begin(), audit.notes.end());
    const std::vector<GodotSource> sources = addGodotRemedies(scene, all);
    for (std::size_t i = 0; i < all.size(); ++i) {
        Entry entry{all[i], sources[i], path, auditFindingToJson(scene, all[i], sources[i])};
        if (!path.isEmpty()) {
            entry.json["scene"] = pathForListing(path);
        }
        Entries& faults = isIntended(scene, all[i]) ? m_intended : m_findings;
        addOnce(i < audit.findings.size() ? faults : m_notes, std::move(entry));
    }
    for (const std::string& sentence : audit.blindSpots) {
        m_blindSpots.push_back((path.isEmpty() ? "" : pathForListing(path) + ": ") + sentence);
    }
    m_audited += audit.audited;
    m_scenes += path.isEmpty() ? 0 : 1;
}

void AuditListing::addOnce(Entries& entries, Entry entry)
{
    const auto isSame = [&](const Entry& other) {
        return other.scene != entry.scene && other.source.line == entry.source.line &&
               other.source.file == entry.source.file && other.finding.cause == entry.finding.cause;
    };
    const bool mayRepeat = !entry.scene.isEmpty() && !entry.source.file.isEmpty();
    const auto same = mayRepeat ? std::ranges::find_if(entries, isSame) : entries.end();
    if (same == entries.end()) {
        entries.push_back(std::move(entry));
    } else if (entry.scene == entry.source.file) {
        *same = std::move(entry);
    }
}

void AuditListing::addUnread(const Error& error)
{
    if (std::ranges::count(m_errors, error.message()) == 0) {
        m_errors.push_back(error.message());
    }
}

void AuditListing::list(Report& report, const std::string& title, const Entries& entries, std::size_t most)
{
    if (entries.empty()) {
        return;
    }
    report.addLine(title);
    for (std::size_t i = 0; i < std::min(entries.size(), most); ++i) {
        const std::int64_t count = entries[i].finding.count;
        report.addLine("  " + entries[i].heading() + (count > 1 ? " (" + formatCount(count, "time") + ")" : ""));
        report.addLine("    " + entries[i].sentences());
    }
    if (entries.size() > most) {
        report.addLine("  And " + std::to_string(entries.size() - most) + " more, which --json lists.");
    }
    report.addLine("");
}

void AuditListing::print(Report& report)
{
    constexpr std::size_t mostNotes = 20;
    if (m_audited == 0) {
        m_blindSpots.emplace_back("Nothing here has a collider, so only the art was looked at.");
    }
    report.json = {{"audited", m_audited}, {"allow", m_allowance}};
    for (const auto& [key, entries] :
         {std::pair("findings", &m_findings), {"intended", &m_intended}, {"notes", &m_notes}}) {
        std::ranges::stable_sort(*entries, std::greater(), [](const Entry& entry) { return entry.finding.worst; });
        Json& array = report.json[key] = Json::array();
        std::ranges::transform(*entries, std::back_inserter(array), &Entry::json);
    }
    report.json["blindSpots"] = m_blindSpots;
    const bool isProject = m_scenes > 0 || !m_errors.empty();
    if (isProject) {
        report.json["scenes"] = m_scenes;
        report.json["errors"] = m_errors;
    }
    list(report, "Findings, worst first:", m_findings, m_findings.size());
    list(report, "Marked as intended:", m_intended, mostNotes);
    list(report, "Notes on what is usually meant:", m_notes, mostNotes);
    for (const std::string& sentence : m_blindSpots) {
        report.addLine(sentence);
    }
    for (const std::string& error : m_errors) {
        report.addLine("Could not be read: " + error);
    }
    report.addLine(formatCount(std::ssize(m_findings), "finding") + ", " + std::to_string(m_intended.size()) +
                   " intended and " + formatCount(std::ssize(m_notes), "note") + ", from " +
                   formatCount(m_audited, "set") + " of colliders" +
                   (isProject ? " in " + formatCount(m_scenes, "scene") : "") + ".");
    report.exitStatus = m_findings.empty() ? 0 : 1;
    if (!m_errors.empty()) {
        report.json["error"] = m_errors.front();
        report.exitStatus = 2;
    }
}

QByteArray AuditListing::toJUnit(const QString& path) const
{
    CheckedFile file{path.toStdString()};
    for (const Entry& entry : m_findings) {
        file.results.push_back({entry.heading(), CheckResult::State::Failed, entry.sentences()});
    }
    for (const Entry& entry : m_intended) {
        file.results.push_back({entry.heading() + " (intended)"});
    }
    for (const std::string& error : m_errors) {
        file.results.push_back({"A scene could not be read", CheckResult::State::Failed, error});
    }
    if (file.results.empty()) {
        file.results.push_back({"The colliders have no faults"});
    }
    return formatJUnit({file});
}

} // namespace hitscope
