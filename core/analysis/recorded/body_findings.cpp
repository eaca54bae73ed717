#include "core/analysis/recorded/body_words.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// A body that does not fit, and what it has led to.
struct Misfit {
    FaultInState found{};
    /// Of all the states of its place that have the same cause.
    CauseTally wrong{};
    std::int64_t wrongBefore = 0;
    std::int64_t wrongAfter = 0;
    std::int64_t frames = 0;
    std::int64_t framesAfter = 0;
};

/// How many of the state's wrong answers stay wrong with these colliders in place of the body's own.
std::int64_t stillWrong(const BodyState& state, const BodyFault& fault, bool countsMisses)
{
    const RecordedBody mended = RecordedBody::of(fault.mended);
    return std::ranges::count_if(state.wrongCalls, [&](const BodyState::WrongCall& wrong) {
        const CallSide& own = wrong.isB ? wrong.call.b : wrong.call.a;
        const auto& suspicion = own.body->suspicion;
        const double gap = Outline::ofBody(suspicion ? RecordedBody::of(suspicion->colliders) : mended, own.pose)
                               .gapTo(CallGeometry::shapeOutlineOf(wrong.isB ? wrong.call.a : wrong.call.b));
        return wrong.call.hit ? gap <= restingGap : countsMisses && gap > 0;
    });
}

/// A body that is only too large is not blamed for what it misses.
bool isOnlyTooLarge(const BodyFault& fault)
{
    return fault.cause == RecordedCause::SticksOut || fault.cause == RecordedCause::LooseFit;
}

/// A passing pose may well leave its body, as when legs are drawn up in a jump. A player notices that only where the
/// error is large, and the hit is more than the moment of a landing.
bool isNoticed(const CauseTally& wrong, const Rect& body)
{
    constexpr std::size_t fewestFramesInARow = 10;
    const CallSide& other = wrong.worst.blamesB ? wrong.worst.call.a : wrong.worst.call.b;
    const bool isLevel = other.body && (other.body->traits.kind == BodyTraits::Kind::Static || other.isRay());
    return wrong.worst.error * 5 >= std::max(body.width(), body.height()) &&
           (!isLevel || std::ranges::any_of(
                            wrong.runs, [](FrameRun run) { return run.last + 1 - run.first >= fewestFramesInARow; }));
}

/// Makes the findings and the notes on the bodies of one place in the game.
class PlaceAuditor {
public:
    PlaceAuditor(SiteId site, const BodyTally& tally, CallGeometry& geometry, double allowance)
        : m_site(site), m_tally(tally), m_geometry(geometry), m_fitter(geometry, allowance)
    {
    }

    void addTo(RecordingAudit& audit)
    {
        for (const auto& [key, state] : m_tally.states) {
            m_seen += state.seen;
            take(key, state);
        }
        for (auto& [cause, misfit] : m_misfits) {
            const bool isFault = isClearFault(misfit);
            if (isFault || misfit.wrong.count > 0) {
                (isFault ? audit.findings : audit.notes).push_back(findingOf(misfit));
            }
        }
        addNote(audit, RecordedCause::LooseFit, m_looseHits,
                " is a simpler shape than its art, which is usually meant.");
        addNote(audit, RecordedCause::TightFit, m_tightMisses, " is smaller than its art, which is usually meant.");
    }

private:
    void take(const BodyState::Key& key, const BodyState& state)
    {
        std::optional<BodyFault> fault = m_fitter.faultOf(key, m_tally);
        if (state.wrongHits.count > 0 && (!fault || fault->cause == RecordedCause::SticksOut)) {
            const auto round = m_fitter.betterRoundBody(state);
            fault = round ? round : fault;
        }
        const bool countsMisses = fault && !isOnlyTooLarge(*fault);
        if (!countsMisses && state.wrongMisses.count > 0) {
            m_tightMisses.merge(state.wrongMisses);
        }
        if (!fault) {
            m_looseHits.merge(state.wrongHits);
            return;
        }
        Misfit& misfit = m_misfits[fault->cause];
        const auto weightOf = [](const BodyState& one, const BodyFault& its) {
            return std::tuple(one.wrongHits.worst.error, its.framesBefore);
        };
        if (misfit.found.fault.look == nullptr ||
            weightOf(state, *fault) > weightOf(m_tally.states.at(misfit.found.key), misfit.found.fault)) {
            misfit.found = {key, *fault};
        }
        misfit.wrong.merge(state.wrongHits);
        misfit.wrong.merge(countsMisses ? state.wrongMisses : CauseTally());
        misfit.wrongBefore += std::ranges::count_if(
            state.wrongCalls, [&](const BodyState::WrongCall& wrong) { return wrong.call.hit || countsMisses; });
        misfit.wrongAfter += stillWrong(state, *fault, countsMisses);
        misfit.frames += fault->framesBefore;
        misfit.framesAfter += fault->framesAfter;
    }

    /// A body that is in the wrong place is a fault even before it meets anything, unless that is in a passing pose
    /// such as a death. One that is only too large must have led to wrong hits that its remedy takes away.
    [[nodiscard]] bool isClearFault(const Misfit& misfit) const
    {
        constexpr std::int64_t fewestFrames = 10;
        const BodyFault& fault = misfit.found.fault;
        const CallSide& side = fault.look->side;
        const Call& worst = misfit.wrong.worst.call;
        const bool hasKnownCause = side.body->suspicion || fault.cause == RecordedCause::NotFlipped;
        const bool isPassing = !hasKnownCause && side.image == ImageId::None && misfit.frames * 2 < m_seen;
        const bool isMended = misfit.wrongAfter * 2 <= misfit.wrongBefore && misfit.wrongBefore > 0 &&
                              (!isPassing || isNoticed(misfit.wrong, side.shape.box));
        if (isOnlyTooLarge(fault)) {
            // A tile is given its whole cell, so a margin in its art is no mistake until it is a good part of that.
            const bool isMargin =
                side.image != ImageId::None &&
                misfit.wrong.worst.error * 4 < std::min(side.shape.box.width(), side.shape.box.height());
            const bool isClick = worst.a.shape.kind == TestedShape::Kind::Point;
            return isMended && !isMargin && !isClick;
        }
        return isMended || (misfit.frames >= fewestFrames && misfit.framesAfter < misfit.frames && !isPassing);
    }

    /// A test of the point of the body that is farthest from the art or, where it lies within the art, of the reverse.
    CauseTally imaginedTest(const Misfit& misfit)
    {
        constexpr int tries = 64;
        const BodyLook& look = *misfit.found.fault.look;
        const Outline art = m_geometry.artOutlineOf(look.side);
        const Outline body = CallGeometry::shapeOutlineOf(look.side);
        const auto farthest = [](const Outline& on, const Outline& from) {
            return std::ranges::max(on.samples(tries), {}, [&](Point one) { return from.signedDistanceTo(one); });
        };
        const bool hit = art.signedDistanceTo(farthest(body, art)) > 1;
        // A point on the art's very edge would be no clear miss.
        const Point edge = hit ? farthest(body, art) : farthest(art, body);
        const Point inward = art.box().value_or(Rect{}).centre() - edge;
        const Point point = hit ? edge : edge + inward * std::min(0.25, 4 / std::max(length(inward), 1.0));
        const CallSide speck{{}, {TestedShape::Kind::Point, Rect::spanning(point, point)}};
        CauseTally tally;
        tally.count = misfit.frames;
        tally.falsePositives = hit ? misfit.frames : 0;
        tally.worst = {misfit.found.fault.error,
                       look.frame,
                       look.callsInFrame,
                       {m_site, hit, look.side, speck, true},
                       look.name,
                       "point"};
        tally.runs = {{look.frame, look.frame}};
        return tally;
    }

    RecordedFinding findingOf(Misfit& misfit)
    {
        FaultInState& found = misfit.found;
        // The remedy is pasted at a line, so it reaches every body that comes from there.
        for (const auto& [key, state] : m_tally.states) {
            found.suitsAllStates =
                found.suitsAllStates && (key == found.key || m_fitter.fits(found.fault.mended, state));
            found.hasOtherAnimations = found.hasOtherAnimations || key.animation != found.key.animation;
        }
        const bool isImagined = misfit.wrong.count == 0;
        const Recording& recording = m_geometry.recording();
        RecordedFinding finding{found.fault.cause, m_site, recording.site(m_site),
                                isImagined ? imaginedTest(misfit) : misfit.wrong};
        finding.remedy = {.wrongBefore = isImagined ? misfit.frames : misfit.wrongBefore,
                          .wrongAfter = isImagined ? misfit.framesAfter : misfit.wrongAfter};
        putIntoWords(finding, found, recording);
        return finding;
    }

    void addNote(RecordingAudit& audit, RecordedCause cause, const CauseTally& wrong, const char* predicate) const
    {
        if (wrong.count > 0) {
            const Recording& recording = m_geometry.recording();
            audit.notes.push_back(
                {cause, m_site, recording.site(m_site), wrong,
                 describeWrongAnswer(recording.site(wrong.worst.call.site).call, wrong.worst),
                 "The shape of " + (wrong.worst.blamesB ? wrong.worst.b : wrong.worst.a) + predicate});
        }
    }

    SiteId m_site;
    const BodyTally& m_tally;
    CallGeometry& m_geometry;
    BodyFitter m_fitter;
    std::map<RecordedCause, Misfit> m_misfits;
    CauseTally m_looseHits;
    CauseTally m_tightMisses;
    std::int64_t m_seen = 0;
};

/// Keeping things apart is what layers are for. It is a fault only at a handler that nothing can ever set off.
void addFilterFindings(const FrameJudge& judge, const Recording& recording, RecordingAudit& audit)
{
    std::map<SiteId, std::vector<const FilterWatch::Filtered*>> bySite;
    for (const auto& [key, filtered] : judge.filters().filtered()) {
        bySite[filtered.site].push_back(&filtered);
    }
    for (const auto& [id, faults] : bySite) {
        // An area is seldom waiting for the walls that it lies among.
        const auto* likeliest = std::ranges::max(faults, {}, [](const FilterWatch::Filtered* one) {
            return std::pair(one->overlaps.worst.call.b.body->traits.kind != BodyTraits::Kind::Static,
                             one->overlaps.count);
        });
        const CauseTally& overlaps = likeliest->overlaps;
        const Site site = recording.site(id);
        RecordedFinding finding{RecordedCause::FilteredOut,
                                id,
                                site,
                                overlaps,
                                site.call + " does not come while " + overlaps.worst.a + " overlaps " +
                                    overlaps.worst.b,
                                likeliest->fault.text};
        finding.reason += site.isDeaf ? " Nothing else in the game can set this handler off." : "";
        finding.remedy = {(site.isDeaf ? "" : "If it should come: ") + likeliest->fault.fix, likeliest->fault.code,
                          overlaps.count, 0};
        (site.isDeaf ? audit.findings : audit.notes).push_back(std::move(finding));
    }
}

} // namespace

void addBodyFindings(const FrameJudge& judge, const Recording& recording, RecordingAudit& audit)
{
    CallGeometry geometry;
    geometry.setRecording(recording);
    for (const auto& [place, tally] : judge.bodies().tallies()) {
        geometry.beginFrame();
        PlaceAuditor(place.first, tally, geometry, judge.bodies().allowance()).addTo(audit);
    }
    // Imagined tests follow their frame's own, in this order.
    std::map<std::size_t, std::size_t> imaginedByFrame;
    for (RecordedFinding& finding : audit.findings) {
        CauseTally::Example& worst = finding.tally.worst;
        worst.callIndex += worst.call.isImagined ? imaginedByFrame[worst.frame]++ : 0;
    }
    addFilterFindings(judge, recording, audit);
}

} // namespace hitscope
