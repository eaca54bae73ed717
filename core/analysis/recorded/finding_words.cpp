#include "core/analysis/recorded/recording_audit.h"
#include "core/engines/phrasebook.h"
#include "core/geometry/rect_text.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::string codeAt(const Site& site, RecordedCause cause)
{
    const auto found = site.remedies.find(cause == RecordedCause::Padding ? "padding" : idOf(cause));
    return found != site.remedies.end() ? found->second : "";
}

/// The longest step at which every jump that was seen would have been caught, and the jumps that it still misses.
std::pair<double, std::int64_t> safeStepFor(const std::vector<JumpedSpan>& jumps)
{
    double safe = std::numeric_limits<double>::max();
    for (const JumpedSpan& jump : jumps) {
        safe = std::min(safe, std::max(1.0, std::floor(jump.to - jump.from)));
    }
    return {safe, std::ranges::count_if(jumps, [&](const JumpedSpan& jump) {
                const double part = jump.step / std::ceil(jump.step / safe);
                return std::ceil(jump.from / part) * part > jump.to;
            })};
}

/// Writes the words of one finding.
class FindingWriter {
public:
    FindingWriter(RecordedFinding& finding, const SiteTally& tally, const Recording& recording)
        : m_finding(finding), m_tally(tally), m_recording(recording), m_worst(finding.tally.worst),
          m_side(m_worst.blamesB ? m_worst.call.b : m_worst.call.a), m_name(m_worst.blamesB ? m_worst.b : m_worst.a)
    {
    }

    void write(bool isNote)
    {
        m_finding.headline = describeWrongAnswer(m_finding.site.call, m_worst);
        switch (m_finding.cause) {
        case RecordedCause::EmptyBox:
        case RecordedCause::Padding:
        case RecordedCause::LooseFit:
        case RecordedCause::TightFit:
            return writeFit(isNote);
        case RecordedCause::IgnoredTransform:
        case RecordedCause::FaintPixels:
            return writeMask();
        case RecordedCause::Drifted:
        case RecordedCause::WrongOffset:
            return writeOffset();
        case RecordedCause::LateSignal:
            return writeLateness();
        case RecordedCause::Tunnelling:
            return writeTunnelling();
        default:
            m_finding.reason = "The recording does not show what was tested, or why it gave this answer.";
        }
    }

private:
    void offer(std::string text, std::string code, std::int64_t wrongAfter)
    {
        if (wrongAfter < m_tally.wrong) {
            m_finding.remedy = {std::move(text), std::move(code), m_tally.wrong, wrongAfter};
        }
    }

    void writeFit(bool isNote)
    {
        const std::string both = m_worst.a + " and " + m_worst.b;
        const bool isCircle = m_side.shape.kind == TestedShape::Kind::Circle;
        if (m_finding.cause == RecordedCause::TightFit) {
            m_finding.reason = "The tested shape of " + m_name + " is smaller than its art, which is usually meant.";
        } else if (isNote) {
            m_finding.reason = "The boxes of " + both +
                               " are kept apart, as with a wall or a floor, for which boxes are usually meant.";
        } else if (m_finding.cause == RecordedCause::Padding) {
            m_finding.reason = "The boxes of " + both +
                               " are kept apart, and their images have transparent margins, so the two never touch.";
            offer("Trim each box to the solid part of its image.", codeAt(m_finding.site, RecordedCause::Padding),
                  m_tally.wrongByTightBoxes);
        } else {
            if (m_finding.cause == RecordedCause::EmptyBox) {
                m_finding.reason =
                    "Boxes are tested in place of the art, and those of " + both + " meet where they are empty.";
            } else {
                m_finding.reason = isCircle ? "The circles of " + both + " stick out past their art."
                                            : "The box of " + m_name + ", of " + describeSize(m_side.shape.box) +
                                                  ", sticks out past its picture.";
            }
            offer("Test the pixels of the images as they are drawn.", codeAt(m_finding.site, RecordedCause::EmptyBox),
                  m_tally.wrongByPixels);
        }
    }

    void writeMask()
    {
        const bool isFaint = m_finding.cause == RecordedCause::FaintPixels;
        m_finding.reason = "The mask of " + m_name +
                           (isFaint ? " is made with an alpha threshold that differs from what looks solid."
                                    : " is not that of the image that is drawn: it does not follow its rotation, flip, "
                                      "scale or animation frame.");
        offer(isFaint ? "Make the mask from the pixels that are at least half opaque."
                      : std::string("Make the mask again whenever the image changes, from the image that is drawn") +
                            (m_finding.site.takesOffset ? ", and measure the offset from that image's corner." : "."),
              codeAt(m_finding.site, RecordedCause::IgnoredTransform), m_tally.wrongByPixels);
    }

    /// The line that puts a shape back on its picture belongs before the one that draws it.
    void offerRealigning(const std::string& order)
    {
        const Site drawing = m_recording.site(m_side.drawnBy);
        const std::string code = codeAt(drawing, RecordedCause::Drifted);
        offer(order + (drawing.file.empty() ? "." : " (" + drawing.place() + " draws it)."), code,
              m_tally.wrongRealigned);
    }

    void writeOffset()
    {
        if (m_finding.cause == RecordedCause::Drifted) {
            m_finding.reason = "The tested shape of " + m_name + " has drifted from its picture, by " +
                               describe(shapeOffsetOf(m_side)) + " in that frame.";
            offerRealigning("Move the shape of " + m_name + " along with its picture, each time that it moves");
            return;
        }
        const Call& call = m_worst.call;
        const Point given = call.b.shape.box.topLeft() - call.a.shape.box.topLeft();
        const Point drawn = given - shapeOffsetOf(call.b) + shapeOffsetOf(call.a);
        m_finding.reason = "The offset is " + describe(given) + ", but " + m_worst.b + " is drawn " + describe(drawn) +
                           " from " + m_worst.a + (length(given + drawn) <= 2 ? ": it is reversed." : ".");
        offer("Pass the top left corner of the second image minus that of the first.",
              codeAt(m_finding.site, RecordedCause::WrongOffset), m_tally.wrongRealigned);
    }

    void writeLateness()
    {
        m_finding.headline =
            m_finding.site.call + " answers one frame late, and is wrong by up to " + pixelsInWords(m_worst.error);
        if (m_side.shape.kind == TestedShape::Kind::Unknown) {
            m_finding.reason =
                "These answers are right for the frame before, both when a contact begins and when it ends.";
            offer("Test after the objects have moved, or read the engine's answer a frame later.", {},
                  m_tally.wrong - m_finding.tally.count);
            return;
        }
        m_finding.reason = "The tested shape of " + m_name + " lies where its picture was a frame earlier.";
        offerRealigning("Update the shape of " + m_name + " after it moves, and not before");
    }

    void writeTunnelling()
    {
        const std::string& other = m_worst.blamesB ? m_worst.a : m_worst.b;
        m_finding.headline = m_finding.site.call + " misses " + m_name + " passing right through " + other +
                             ", at up to " + pixelsInWords(m_worst.error) + " a frame";
        m_finding.reason = "It tunnels: it is on one side in one frame, and on the other in the next.";
        const auto [safe, missed] = safeStepFor(m_tally.jumps);
        m_finding.remedy = {"Move in steps of at most " + pixelsInWords(safe) + ", and test after each.",
                            filledIn(codeAt(m_finding.site, RecordedCause::Tunnelling),
                                     {formatNumber(std::ceil(m_worst.error / safe))}),
                            std::ssize(m_tally.jumps), missed};
    }

    RecordedFinding& m_finding;
    const SiteTally& m_tally;
    const Recording& m_recording;
    const CauseTally::Example& m_worst;
    const CallSide& m_side;
    const std::string& m_name;
};

} // namespace

std::string RecordedFinding::Remedy::describeProof() const
{
    return "Wrong " + formatCount(wrongBefore, "time") + " before, and " + std::to_string(wrongAfter) + " after.";
}

std::string pixelsInWords(double distance)
{
    return formatNumber(distance, distance < 10 ? 1 : 0) + " px";
}

std::string describeWrongAnswer(const std::string& call, const CauseTally::Example& worst)
{
    return worst.call.hit ? call + " says hit while the art is up to " + pixelsInWords(worst.error) + " apart"
                          : call + " says miss while the art overlaps by up to " + pixelsInWords(worst.error);
}

void putIntoWords(RecordedFinding& finding, const SiteTally& tally, const Recording& recording, bool isNote)
{
    FindingWriter(finding, tally, recording).write(isNote);
}

} // namespace hitscope
