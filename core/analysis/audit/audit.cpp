#include "core/analysis/audit/audit.h"

#include "core/analysis/audit/body_remedy.h"
#include "core/analysis/audit/fit_rules.h"
#include "core/analysis/audit/misleading_art.h"
#include "core/analysis/audit/neighbour_rules.h"
#include "core/analysis/audit/overlay.h"
#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/colliders/convex_pieces.h"
#include "core/geometry/circle.h"
#include "core/scene/collider.h"
#include "core/support/text.h"

#include <set>

namespace hitscope::audit {
namespace {

bool isFault(AuditCause cause)
{
    return cause <= AuditCause::BadShape;
}

/// Across a convex shape, which is what an engine measures. Otherwise that of the largest circle within.
double widthOfCollider(const Region& region, double enough)
{
    if (const Polygons polygons = region.polygons(); polygons.size() == 1) {
        const Polyline hull{convexHull(polygons.front().front().points), true};
        if (hull.points.size() >= 3 && Region(Polygons{{hull}}).area() <= region.area() * 1.001) {
            return widthOfConvex(hull.points);
        }
    }
    return region.thickness(enough);
}

/// A bad shape or a sliver, without its place.
std::optional<AuditFinding> judgeShape(const Node& collider, double scale)
{
    // Box2D 3 welds corners that are nearer than 0.02 m, which is this at 32 px to the metre.
    constexpr double leastWidth = 0.64;
    const Figure figure = colliderFigureOf({collider});
    const Rect box = figure.box().value_or(Rect{});
    const double size = std::max(box.width(), box.height()) * scale;
    const std::string lead = collider.name.empty() ? "In a collider, " : "In the collider \"" + collider.name + "\", ";
    if (const Status valid = checkCollider(collider); !valid) {
        return AuditFinding{AuditCause::BadShape, {}, size, lead + valid.error().cause + ".", "Redraw or delete it."};
    }
    // Engines take a circle of any size.
    if (isLine(collider) || shapeOfCollider(collider).kind == ColliderKind::Circle) {
        return std::nullopt;
    }
    const double width =
        widthOfCollider(regionOf({figure.mapped(Matrix::scaling(scale, scale)), {}, alphasFrom(0)}), leastWidth);
    if (width >= leastWidth) {
        return std::nullopt;
    }
    return AuditFinding{AuditCause::Sliver,
                        {},
                        size,
                        "The " + std::string(colliderKindName(shapeOfCollider(collider).kind)) +
                            (collider.name.empty() ? "" : " \"" + collider.name + "\"") + " is " + inPixels(size) +
                            " long and only " + inPixels(width) + " thick. A physics engine may refuse it.",
                        "Widen it, merge it with its neighbour, or delete it."};
}

/// A note on art that is not what it seems, without its place.
std::optional<AuditFinding> judgeArt(const Subject& subject, int solidAlpha)
{
    const Rect box = subject.art.box().value_or(Rect{});
    const double size = std::min(box.width(), box.height()) * subject.scale;
    if (const Bitmap* bitmap = subject.bitmap();
        bitmap != nullptr && !subject.isTile && opaqueBackgroundOf(*bitmap->texture)) {
        return AuditFinding{AuditCause::NoTransparency, Verdict::FalsePositive, size,
                            "The image has no transparency, so its background counts as solid art.",
                            "Make the background transparent, or set a colour key."};
    }
    for (const Part& part : subject.art.parts) {
        if (const auto alpha = faintFillOf(part.content, solidAlpha)) {
            return AuditFinding{AuditCause::FaintFill, Verdict::FalsePositive, size,
                                "The art has a nearly clear fill, of alpha " + std::to_string(*alpha) +
                                    ", which looks empty but is solid to a test that counts any alpha.",
                                "Remove the fill."};
        }
    }
    return std::nullopt;
}

class Auditor {
public:
    Auditor(const Scene& scene, double allowance, std::stop_token stop)
        : m_scene(scene), m_allowance(allowance), m_stop(std::move(stop)), m_subjects(subjectsOf(scene))
    {
    }

    Audit run(const std::function<void(double)>& progress)
    {
        const std::vector<std::vector<std::size_t>> places = groupByColliders();
        for (std::size_t done = 0; done < places.size() && !m_stop.stop_requested(); ++done) {
            const Status judged = withRegions(m_stop, [&] {
                auditPlace(places[done]);
                return Done{};
            });
            if (!judged) {
                addBlindSpot(places[done].front(), judged.error().cause);
            }
            if (progress) {
                progress(static_cast<double>(done) / static_cast<double>(places.size()));
            }
        }
        for (const FindingsBySubject& found :
             {findBareFrames(m_scene, m_subjects), findTileFaults(m_scene, m_subjects, m_allowance, m_stop)}) {
            for (const auto& [index, finding] : found) {
                // A collider that is out of place leaves gaps too, and mending it closes them.
                if (finding.worst > m_allowance && m_explained.insert(index).second) {
                    m_audit.findings.push_back(finding);
                }
            }
        }
        noteDecoration();
        if (m_artless > 0) {
            m_audit.blindSpots.push_back("The fit of " + std::to_string(m_artless) +
                                         (m_artless == 1 ? " body or area that holds" : " bodies and areas that hold") +
                                         " no art was not judged.");
        }
        std::ranges::stable_sort(m_audit.findings, std::greater(), &AuditFinding::worst);
        std::ranges::stable_sort(m_audit.notes, std::greater(), &AuditFinding::worst);
        return std::move(m_audit);
    }

private:
    using Judged = std::vector<std::pair<std::size_t, AuditFinding>>;

    [[nodiscard]] const Subject& subject(std::size_t index) const { return m_subjects.all[index]; }

    /// The frames of a sprite that have the same body are one place, as are those of a body. Any other subject is a
    /// place of its own.
    [[nodiscard]] std::vector<std::vector<std::size_t>> groupByColliders() const
    {
        std::vector<std::vector<std::size_t>> places;
        std::map<std::pair<SpriteId, std::uint64_t>, std::size_t> known;
        for (std::size_t index = 0; index < m_subjects.all.size(); ++index) {
            const Subject& own = subject(index);
            if (own.isFrame && !own.isTile && !own.body.empty()) {
                const auto [entry, isNew] =
                    known.try_emplace({own.frame.sprite, hashOfColliders(own.body)}, places.size());
                if (!isNew && subject(places[entry->second].front()).body == own.body) {
                    places[entry->second].push_back(index);
                    continue;
                }
            }
            if (own.kind != BodyTraits::Kind::Unspecified && index > 0 && subject(index - 1).uses == own.uses) {
                places.back().push_back(index);
                continue;
            }
            places.push_back({index});
        }
        return places;
    }

    void auditPlace(const std::vector<std::size_t>& members)
    {
        std::map<AuditCause, Judged> byCause;
        std::size_t compared = 0;
        for (const std::size_t index : members) {
            const Subject& own = subject(index);
            m_audit.audited += own.colliders.empty() ? 0 : 1;
            const bool hasGoodShapes = auditShapes(index);
            if (own.isArtMissing()) {
                addBlindSpot(index, "its art is missing");
                continue;
            }
            const auto trap = judgeArt(own, m_scene.solidAlpha());
            if (trap) {
                addOncePerSprite(index, *trap);
            }
            // The tiles of a hidden layer only mark where the walls are.
            if (!hasGoodShapes || (own.isTile && !own.isSeen && !own.uses.empty())) {
                continue;
            }
            ++compared;
            if (auto found = judgeFit(own, m_scene.solidAlpha(), m_allowance)) {
                found->text += trap ? " " + trap->text : "";
                byCause[found->cause].emplace_back(index, std::move(*found));
            }
        }
        const Subject& first = subject(members.front());
        for (auto& [cause, judged] : byCause) {
            const bool isMeant =
                std::ranges::all_of(judged, [&](const auto& entry) { return isUsual(first, entry.second); }) ||
                (compared > 1 && coversTheMotion(members, cause));
            AuditFinding& added = addAgreed(std::move(judged), compared, isMeant);
            if (first.kind != BodyTraits::Kind::Unspecified) {
                offerRefit(members, added);
            }
        }
        m_artless += first.kind != BodyTraits::Kind::Unspecified && first.art.parts.empty() ? first.count() : 0;
    }

    /// What games with bodies often do on purpose: an area that reaches past its art, a small shape at a character's
    /// feet, and a tile's polygon that smooths over the uneven edge of its art.
    [[nodiscard]] bool isUsual(const Subject& own, const AuditFinding& finding) const
    {
        if (own.isTile && own.example && finding.cause == AuditCause::SticksOut) {
            const NodeIds line = lineage(m_scene, *own.example);
            const Rect picture = own.art.box().value_or(Rect{});
            return finding.worst <= own.scale * std::max(picture.width(), picture.height()) / 8 &&
                   std::ranges::any_of(line, [&](NodeId id) { return !m_scene.node(id).body.isDefault(); });
        }
        if (own.kind == BodyTraits::Kind::Area) {
            return finding.cause == AuditCause::SticksOut || finding.cause == AuditCause::NotScaled;
        }
        return own.kind != BodyTraits::Kind::Unspecified && finding.cause == AuditCause::NotScaled &&
               finding.verdict == Verdict::FalseNegative;
    }

    /// For a fault without a correction, and for a note on a body that takes in empty space on some of its frames.
    void offerRefit(const std::vector<std::size_t>& members, AuditFinding& finding) const
    {
        const bool isNote = finding.remedy.empty();
        if (finding.correction || (isNote && (members.size() == 1 || finding.cause != AuditCause::Loose))) {
            return;
        }
        std::vector<const Subject*> frames(members.size());
        std::ranges::transform(members, frames.begin(), [&](std::size_t index) { return &subject(index); });
        if (const auto refitted = refittedColliders(frames, m_scene.solidAlpha(), m_allowance)) {
            finding.remedy = isNote ? "If that is not meant, give it the size and place that fit all its frames best."
                                    : "Give it the size and place that fit its art best.";
            finding.correction = {.scopes = finding.holders, .refitted = *refitted};
        }
    }

    /// Whether a shared body has this fault on single frames only because it spans the art of them all.
    [[nodiscard]] bool coversTheMotion(const std::vector<std::size_t>& members, AuditCause cause) const
    {
        std::optional<Rect> art;
        for (const std::size_t index : members) {
            unite(art, solidBoxOf(subject(index), m_scene.solidAlpha()));
        }
        const Subject& first = subject(members.front());
        const auto body = colliderFigureOf(first.body).box();
        const auto liesIn = [slack = m_allowance / first.scale + 0.01](const Rect& inner, const Rect& outer) {
            return outer.grown(slack).contains({inner.left, inner.top}) &&
                   outer.grown(slack).contains({inner.right, inner.bottom});
        };
        return art && body && liesIn(*body, *art) && (cause == AuditCause::SticksOut || liesIn(*art, *body));
    }

    /// False if the body has a bad shape, whose area means nothing.
    bool auditShapes(std::size_t index)
    {
        bool isGood = true;
        std::set<AuditCause> named;
        for (const Node& collider : subject(index).colliders) {
            // A body that meets nothing, as the anchor of a joint, has no use for its shape.
            const bool isInert = subject(index).kind != BodyTraits::Kind::Unspecified && collider.traits->layer == 0 &&
                                 collider.traits->collidesWith == 0;
            auto found = collider.visible && !isInert ? judgeShape(collider, subject(index).scale) : std::nullopt;
            if (!found && isAttackOrSensor(collider)) {
                const std::string& word = collider.traits->tag.empty() ? collider.name : collider.traits->tag;
                found = AuditFinding{.cause = AuditCause::NotBody,
                                     .text = "The collider \"" + word +
                                             "\" is taken for an attack box or a sensor, and is not held to the art."};
            }
            if (found && named.insert(found->cause).second) {
                isGood = isGood && (found->cause != AuditCause::BadShape || isAttackOrSensor(collider));
                addOncePerSprite(index, *found);
            }
        }
        if (!isGood) {
            m_explained.insert(index);
        }
        return isGood;
    }

    /// Frames of one sprite about which the same is said share a finding.
    void addOncePerSprite(std::size_t index, const AuditFinding& finding)
    {
        const Subject& own = subject(index);
        std::vector<AuditFinding>& list = isFault(finding.cause) ? m_audit.findings : m_audit.notes;
        if (const bool isBody = own.kind != BodyTraits::Kind::Unspecified; isBody || (own.isFrame && !own.isTile)) {
            const NodeId body = isBody ? own.uses.front() : NodeId::Stage;
            if (const auto [entry, isNew] = m_said.try_emplace({own.frame.sprite, body, finding.text}, list.size());
                !isNew) {
                extendTo(list[entry->second], own);
                return;
            }
        }
        list.push_back(placedAt(m_scene, own, finding));
    }

    /// Adds one finding for the frames of a place that have one cause. Art moves within a body that many frames share,
    /// so it is a fault only if most of them have it.
    AuditFinding& addAgreed(Judged judged, std::size_t compared, bool isMeant)
    {
        std::ranges::stable_sort(judged, std::greater(), [](const auto& entry) { return entry.second.worst; });
        const bool isAgreed = !isMeant && judged.size() * 2 > compared;
        // The middle frame's correction suits the others best.
        const auto& [shown, said] = judged[isAgreed && judged.front().second.correction ? judged.size() / 2 : 0];
        AuditFinding finding = placedAt(m_scene, subject(shown), said);
        for (const auto& entry : judged) {
            if (entry.first != shown) {
                extendTo(finding, subject(entry.first));
            }
        }
        if (compared > 1) {
            finding.text += " That is so on " + std::to_string(judged.size()) + " of the " + std::to_string(compared) +
                            " frames that have this collider.";
        }
        // Art does not become its collider's mirror image by moving, so there one frame is enough.
        // A body has one shape for all its frames, so there it is not.
        const bool isMirrored =
            finding.cause == AuditCause::NotFlipped && subject(shown).kind == BodyTraits::Kind::Unspecified;
        const bool accuses = isFault(finding.cause) && (isAgreed || isMirrored);
        if (!accuses) {
            finding.remedy.clear();
            finding.correction.reset();
            return m_audit.notes.emplace_back(std::move(finding));
        }
        if (finding.correction) {
            for (const auto& entry : judged) {
                m_explained.insert(entry.first);
            }
            finding.correction->scopes = scopesToCorrect(judged, isAgreed);
            if (finding.correction->scopes.empty()) {
                finding.correction.reset();
            }
        }
        return m_audit.findings.emplace_back(std::move(finding));
    }

    /// The scopes that hold the bodies. None if changing them would move the colliders of frames that are right.
    [[nodiscard]] std::vector<ColliderScope> scopesToCorrect(const Judged& judged, bool isAgreed) const
    {
        if (const Subject& first = subject(judged.front().first); first.kind != BodyTraits::Kind::Unspecified) {
            return first.holders();
        }
        std::vector<ColliderScope> scopes;
        std::set<std::pair<ColliderScope::Kind, std::size_t>> shared;
        for (const auto& entry : judged) {
            const Subject& own = subject(entry.first);
            if (std::ranges::all_of(own.body, [&](const Node& collider) {
                    return std::ranges::count(collidersIn(m_scene, own.holders().front()), collider) > 0;
                })) {
                std::ranges::copy(own.holders(), std::back_inserter(scopes));
                continue;
            }
            const auto scope = own.isFrame && isAgreed ? sharedScopeOf(own) : std::nullopt;
            if (!scope) {
                return {};
            }
            if (shared.emplace(scope->kind, scope->index).second) {
                scopes.push_back(*scope);
            }
        }
        return scopes;
    }

    /// The animation or sprite that holds the whole body of a frame, if one does.
    [[nodiscard]] std::optional<ColliderScope> sharedScopeOf(const Subject& own) const
    {
        std::vector<ColliderScope> scopes{ColliderScope::ofSprite(own.frame.sprite)};
        for (const std::size_t animation : m_scene.sprite(own.frame.sprite).animationsOf(own.frame.frame)) {
            scopes.push_back(ColliderScope::ofAnimation(own.frame.sprite, animation));
        }
        const auto found = std::ranges::find_if(scopes, [&](const ColliderScope& scope) {
            return std::ranges::all_of(own.body, [&](const Node& collider) {
                return std::ranges::count(collidersIn(m_scene, scope), collider) > 0;
            });
        });
        return found != scopes.end() ? std::optional(*found) : std::nullopt;
    }

    void addBlindSpot(std::size_t index, const std::string& cause)
    {
        m_audit.blindSpots.push_back(placedAt(m_scene, subject(index), {}).place + " was not judged: " + cause + ".");
    }

    [[nodiscard]] bool liesInBody(NodeId id) const
    {
        const NodeIds line = lineage(m_scene, id);
        return std::ranges::any_of(line, [&](NodeId node) { return !m_scene.node(node).colliders.empty(); });
    }

    /// One note for each sprite, and one for all other art.
    void noteDecoration()
    {
        std::map<SpriteId, std::vector<std::size_t>> bare;
        for (std::size_t index = 0; index < m_subjects.all.size() && m_audit.audited > 0; ++index) {
            const Subject& own = subject(index);
            if (own.colliders.empty() && !own.uses.empty() && !m_explained.contains(index) &&
                !liesInBody(own.uses.front())) {
                bare[own.frame.sprite].push_back(index);
            }
        }
        for (const auto& [sprite, members] : bare) {
            AuditFinding note = placedAt(m_scene, subject(members.front()), {AuditCause::Decoration});
            for (std::size_t i = 1; i < members.size(); ++i) {
                note.count += subject(members[i]).count();
            }
            const char* kind = subject(members.front()).isTile ? "other tile type" : "other frame";
            note.text = members.size() == 1 ? "It has no collider, and is taken for decoration."
                                            : "It and " +
                                                  formatCount(std::ssize(members) - 1,
                                                              sprite == SpriteId::None ? "other object" : kind) +
                                                  " have no collider, and are taken for decoration.";
            m_audit.notes.push_back(std::move(note));
        }
    }

    const Scene& m_scene;
    double m_allowance;
    std::stop_token m_stop;
    Subjects m_subjects;
    Audit m_audit;
    /// The bodies without art.
    std::int64_t m_artless = 0;
    /// The subjects with a fault that accounts for any gap or lack.
    std::set<std::size_t> m_explained;
    /// Where in its list a sentence about a sprite or a body is.
    std::map<std::tuple<SpriteId, NodeId, std::string>, std::size_t> m_said;
};

} // namespace
} // namespace hitscope::audit

namespace hitscope {

Audit auditColliders(const Scene& scene, double allowance, const std::stop_token& stop,
                     const std::function<void(double)>& progress)
{
    return audit::Auditor(scene, allowance, stop).run(progress);
}

std::optional<AuditFinding> misplacementOf(const Scene& scene, NodeId owner, const std::stop_token& stop)
{
    const Node& node = scene.node(owner);
    audit::Subject subject = audit::subjectWith(node.isGroup() ? localFigureOf(scene, owner)
                                                               : Figure{{{.node = owner, .content = node.content}}, {}},
                                                collidersOf(scene, owner));
    subject.scale = stageMatrix(scene, owner).largestScale();
    if (subject.scale <= 0) {
        return std::nullopt;
    }
    auto judged =
        withRegions(stop, [&] { return audit::judgeFit(subject, scene.solidAlpha(), Audit::defaultAllowance); });
    if (!judged || !*judged || !(*judged)->correction) {
        return std::nullopt;
    }
    (*judged)->correction->scopes = colliderScopesOf(scene, owner);
    return *judged;
}

void applyCorrection(Scene& scene, const Correction& correction)
{
    for (const ColliderScope& scope : correction.scopes) {
        if (!correction.refitted.empty()) {
            editColliders(scene, scope) = correction.refitted;
            continue;
        }
        for (Node& collider : editColliders(scene, scope)) {
            if (!isAttackOrSensor(collider)) {
                collider.placement = collider.placement.matching(correction.map * collider.placement.toMatrix());
            }
        }
    }
}

} // namespace hitscope
