#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/diagnosis/tested.h"
#include "core/analysis/method_table.h"
#include "core/geometry/rect_text.h"
#include "core/raster/scan_convert.h"
#include "core/scene/node_path.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

/// Art of certain alphas that lies in an area of the stage.
struct CulpritArt {
    NodeId leaf = NodeId::Stage;
    /// 0 for a shape.
    std::int64_t texels = 0;
    /// "fill" or "stroke"; empty for a bitmap.
    std::string paint{};
    int lowestAlpha = 255;
    int highestAlpha = 0;
};

CulpritArt texelsIn(const Part& part, const AlphaSet& alphas, const Polylines& rings, const Rect& box)
{
    CulpritArt culprit{part.node};
    const AlphaPlane& alpha = std::get<Bitmap>(part.content).texture->alpha();
    const Matrix toTexels = part.toStage.inverse().value_or(Matrix{});
    BitMask reached(PixelRect::covering(toTexels.mapBox(box)).intersected(alpha.area()));
    const PixelLattice lattice = *PixelLattice::of({});
    Polylines local = rings;
    for (Polyline& ring : local) {
        std::ranges::transform(ring.points, ring.points.begin(), [&](Point point) { return toTexels.map(point); });
    }
    scanFill(reached, lattice, local, FillRule::EvenOdd);
    // A texel reaches in if its centre is within half its side of the outline, or if it holds a corner.
    scanStroke(reached, lattice, local, 0.999);
    forEachEdge(local, true, [&](Point corner, Point) {
        const PixelRect texel = PixelRect::covering(Rect::spanning(corner, corner));
        if (!texel.isEmpty()) {
            reached.setRun(texel.top, texel.left, texel.right);
        }
    });
    reached.forEachRun([&](int y, int from, int to) {
        for (int x = from; x < to; ++x) {
            if (const std::uint8_t value = alpha.at(x, y); alphas[value]) {
                ++culprit.texels;
                culprit.lowestAlpha = std::min<int>(culprit.lowestAlpha, value);
                culprit.highestAlpha = std::max<int>(culprit.highestAlpha, value);
            }
        }
    });
    return culprit;
}

/// The leaves of `art` whose solid texels or paints reach into `area`, which is in stage space.
std::vector<CulpritArt> findCulprits(const SolidArt& art, const Polygons& area)
{
    const Polylines rings = allRingsOf(area);
    const auto box = boundsOf(area);
    std::vector<CulpritArt> culprits;
    for (const Part& part : art.figure.parts) {
        const auto own = boundsOf(part.content);
        if (!own || !part.toStage.inverse() || !intersection(box, part.toStage.mapBox(*own))) {
            continue;
        }
        const auto* shape = std::get_if<Shape>(&part.content);
        if (shape == nullptr) {
            if (CulpritArt found = texelsIn(part, art.texels, rings, *box); found.texels > 0) {
                culprits.push_back(std::move(found));
            }
        } else if (regionOf({{{part}, {}}, art.texels, art.paints}).intersected(Region(area)).area() > leastHitArea) {
            const bool isFill = shape->fill && art.paints[*shape->fill >> 24];
            const int alpha = alphaOf(isFill ? *shape->fill : *shape->stroke);
            culprits.push_back({part.node, 0, isFill ? "fill" : "stroke", alpha, alpha});
        }
    }
    return culprits;
}

/// "14 pixels of ship.png with alpha 3 to 9" or "the fill of box with alpha 2".
std::string describeCulprit(const Scene& scene, const CulpritArt& culprit)
{
    std::string name = pathOf(scene, culprit.leaf);
    const auto* bitmap = std::get_if<Bitmap>(&scene.node(culprit.leaf).content);
    if (bitmap != nullptr && bitmap->source && !bitmap->source->isEmbedded()) {
        name = bitmap->source->location.substr(bitmap->source->location.rfind('/') + 1);
        name = bitmap->source->atlasFrame ? *bitmap->source->atlasFrame + " in " + name : name;
    }
    const std::string what = culprit.texels > 0 ? formatCount(culprit.texels, "pixel") : "the " + culprit.paint;
    return what + " of " + name + " with alpha " + std::to_string(culprit.lowestAlpha) +
           (culprit.highestAlpha > culprit.lowestAlpha ? " to " + std::to_string(culprit.highestAlpha) : "");
}

std::string sentence(std::string text)
{
    if (text.starts_with("the ")) {
        text.front() = 'T';
    }
    return text + ".";
}

/// The first few, and how many more.
std::string listFew(std::vector<std::string> items)
{
    constexpr std::size_t mostListed = 2;
    if (items.size() > mostListed + 1) {
        items[mostListed] = std::to_string(items.size() - mostListed) + " more";
        items.resize(mostListed + 1);
    }
    return join(items, " and ");
}

class CauseWriter {
public:
    CauseWriter(const Case& wrong, Experiments& experiments, Cause cause, Causes proven)
        : m_case(wrong), m_experiments(experiments), m_others(proven - Causes{cause}),
          m_contact(wrong.reference.hit ? wrong.reference : experiments.testedContact(m_others)), m_finding{
                                                                                                      cause,
                                                                                                      {},
                                                                                                      m_contact.overlap}
    {
    }

    Finding write()
    {
        m_finding.text = sentence(text());
        if (const auto reword = m_case.method.rewordCause) {
            m_finding.text = reword(m_case.query(), m_case.values, m_finding.cause, m_finding.text);
        }
        if (const auto& gap = m_contact.nearest ? m_contact.nearest : m_case.reference.nearest;
            gap && !m_finding.box && m_finding.area.empty()) {
            m_finding.box = Rect::spanning(gap->from, gap->to).grown(1);
        }
        if (!m_finding.box && m_finding.area.empty()) {
            m_finding.box = m_case.answer.rect ? m_case.answer.rect : m_case.answer.window;
        }
        return m_finding;
    }

private:
    std::string text()
    {
        switch (m_finding.cause) {
        case Cause::Hidden:
            return hidden();
        case Cause::MixedSpaces:
            return mixedSpaces();
        case Cause::IgnoredTransform:
            return m_case.method.explainMisplacement != nullptr ? misplaced() : ignoredTransform();
        case Cause::EmptyBox:
            return (m_contact.hit ? "the boxes overlap by " +
                                        describeSize((m_others.any() || !m_case.answer.rect ? m_contact.rect()
                                                                                            : m_case.answer.rect)
                                                         .value_or(Rect{}))
                                  : "the boxes touch") +
                   ", and this test looks only at the boxes, not at the art";
        case Cause::ClearPixels:
        case Cause::FaintPixels:
        case Cause::AlphaBitmask:
            return alphas();
        case Cause::LooseFit:
            return "the tested shapes stick out past the art, and " + meeting("they");
        case Cause::TightFit:
            return "the tested shapes leave out the " + overlapArea() + " where it overlaps";
        case Cause::ShortWindow:
            return window() + " stops short of the last row or column, which holds the overlap of " + overlapBox();
        case Cause::CornerPixel:
            return "the only pixel found is the corner of " + window() +
                   ", and Flash's getColorBoundsRect reports that as none";
        case Cause::SoftEdges:
            return m_case.reference.hit
                       ? "the overlap is " + margin() +
                             " thick, so anti-aliasing leaves no pixel in it with the exact colour"
                       : "Anti-aliasing puts both edges into one pixel, although " + describe(m_case.reference);
        case Cause::NoSamples:
            return window() + " is narrower than the sample spacing of " + precision() + ", so no sample is taken";
        case Cause::WrongCorner:
            return wrongCorner();
        case Cause::CoarseGrid:
            return coarseGrid();
        case Cause::SubPixel:
            return subPixel();
        case Cause::IgnoredMask:
            return "A clip mask is ignored, and " + meeting("parts that it cuts away");
        case Cause::FlashStroke:
            return "Flash makes a stroke at least 1 px wide and closes it on a filled path, and " +
                   meeting("such strokes");
        case Cause::NodeAlpha:
            return faded();
        case Cause::RoundedPosition:
            return closeness() + ", and positions are rounded to whole pixels" + roundedPositions();
        case Cause::TwipRounding:
            return closeness() +
                   ", and Flash's rounding to 1/20 px grows larger than that at this scale or distance from the origin";
        case Cause::Layers:
            return m_case.method.reviewSetup != nullptr ? setup() : layers();
        case Cause::Disabled:
        case Cause::NotMonitoring:
        case Cause::WrongSignal:
        case Cause::OneWay:
        case Cause::UnevenScale:
        case Cause::StaleBody:
            return setup();
        case Cause::Touching:
            return "the boxes only touch, and this test counts that as a hit. Compare with < in place of <=";
        case Cause::NegativeSize:
            return "A negative size swaps a box's edges, so the comparison misses the overlap of " + overlapBox() +
                   ". Take the size without its sign, from the box's top left corner";
        }
        return {};
    }

    [[nodiscard]] std::string nameOf(NodeId id) const
    {
        return id == NodeId::Stage ? "the world" : pathOf(m_case.scene, id);
    }
    [[nodiscard]] std::array<NodeId, 2> objects() const { return {m_case.pair.a, m_case.pair.b}; }
    [[nodiscard]] std::string overlapArea() const { return formatMeasure(m_contact.area) + " px²"; }
    [[nodiscard]] std::string overlapBox() const { return describeSizeAndPlace(m_contact.rect().value_or(Rect{})); }
    [[nodiscard]] std::string margin() const
    {
        return formatMeasure(m_case.reference.margin(std::numeric_limits<double>::infinity())) + " px";
    }
    [[nodiscard]] std::string closeness() const
    {
        return m_case.reference.hit ? "the overlap is only " + margin() + " thick" : "the gap is only " + margin();
    }
    [[nodiscard]] std::string meeting(const std::string& subject) const
    {
        return subject + (m_contact.hit ? " overlap by " + overlapArea() : " touch");
    }
    [[nodiscard]] std::string precision() const
    {
        return formatNumber(numberOf(*optionWith(m_case.method, Option::Effect::SampleSpacing), m_case.values), 3) +
               " px";
    }
    /// Highlights the window too.
    std::string window()
    {
        m_finding.box = m_experiments.rerun(m_others).window;
        return m_finding.box ? "the searched area of " + describeSizeAndPlace(*m_finding.box, 2) : "the searched area";
    }

    [[nodiscard]] std::string subPixel() const
    {
        const std::string moves = roundedPositions();
        const auto& rect = m_case.answer.rect;
        if (m_case.reference.gap() == 0 && !m_case.reference.hit && rect && !rect->hasArea() && moves.empty()) {
            return "the boxes only touch, and this test counts that as a hit, as a comparison with <= in place of < "
                   "does";
        }
        return closeness() + ", so the answer depends on where the pixels fall" + moves;
    }

    /// In the words of the method's own engine.
    [[nodiscard]] std::string setup() const
    {
        std::vector<std::string> texts;
        for (const SetupFault& fault : m_case.method.reviewSetup(m_case.query(), m_case.values)) {
            if (fault.cause == m_finding.cause) {
                texts.push_back(fault.text);
            }
        }
        const std::string all = join(texts, " ");
        return all.empty() ? titleOf(m_finding.cause) : all.substr(0, all.size() - 1);
    }

    [[nodiscard]] std::string layers() const
    {
        Query query = m_case.query();
        query.wantsDepth = true;
        return m_case.method.run(query, m_case.values).reason +
               " If they are meant to meet, add each one's layer to the other's collidesWith";
    }

    std::string hidden()
    {
        std::vector<std::string> names;
        for (const NodeId object : objects()) {
            for (const NodeId id : hiddenNodesOf(m_case.scene, object)) {
                // A hidden node can also reach the contact by enlarging a box.
                const auto box = stageBox(m_case.scene, id);
                const bool inContact = intersection(box, m_contact.rect()).has_value();
                names.insert(inContact ? names.begin() : names.end(), nameOf(id));
                m_finding.box = inContact || !m_finding.box ? box : m_finding.box;
            }
        }
        if (const auto standIn = m_case.ruleFor(m_case.pair.a).standIn;
            standIn && standIn->causes.has(Cause::EmptyBox) && !m_others.has(Cause::EmptyBox)) {
            return listFew(names) +
                   (names.size() == 1 ? " is hidden but still counts" : " are hidden but still count") +
                   " toward the box, and " + meeting("the boxes");
        }
        return listFew(names) + (names.size() == 1 ? " is hidden but is" : " are hidden but are") +
               " tested all the same" + (m_contact.hit ? ", which gives an overlap of " + overlapArea() : "");
    }

    std::string mixedSpaces()
    {
        std::vector<std::string> groups;
        for (const NodeId object : objects()) {
            const NodeId parent = m_case.scene.parent(object);
            const Matrix toStage = stageMatrix(m_case.scene, parent);
            const std::string group = nameOf(parent) + " (origin at " + describe(toStage.origin()) +
                                      (toStage.isTranslation() ? ")" : ", rotated or scaled)");
            if (toStage != Matrix{} && std::ranges::count(groups, group) == 0) {
                groups.push_back(group);
            }
        }
        if (const std::string space = spacePathOf(m_case.method, m_case.values); !space.empty()) {
            return "the test uses the pixels of " + space + ", which do not line up with the world's";
        }
        const std::string searched = window();
        return "Coordinates inside " + join(groups, " and ") + " are taken as world coordinates, so " +
               (m_finding.box ? searched + " misses the overlap of " + overlapBox() : "the boxes seem not to meet");
    }

    std::string ignoredTransform()
    {
        std::vector<std::string> parts;
        for (const NodeId object : objects()) {
            const Matrix drawn = stageMatrix(m_case.scene, object);
            const Placement placed = m_case.scene.node(object).placement.matching(drawn);
            std::vector<std::string> changes;
            if (placed.matrix) {
                changes.emplace_back("sheared");
            } else if (placed.rotation != 0) {
                changes.push_back("rotated " + formatNumber(placed.rotation) + "°");
            }
            if (drawn.determinant() < 0) {
                changes.emplace_back("flipped");
            }
            if (!placed.matrix && (std::abs(placed.scale.x) != 1 || std::abs(placed.scale.y) != 1 ||
                                   (changes.empty() && !drawn.isTranslation()))) {
                changes.push_back("scaled " + formatNumber(placed.scale.x, 3) + " × " +
                                  formatNumber(placed.scale.y, 3));
            }
            if (!changes.empty() && m_case.ruleFor(object).placedAt != drawn) {
                parts.push_back(nameOf(object) + " is drawn " + join(changes, " and "));
            }
        }
        return join(parts, ", and ") + ", but that is left out of the test" +
               (m_case.reference.hit ? "" : ", where " + meeting("the images"));
    }

    /// As ignoredTransform, in the words of the method's own engine.
    [[nodiscard]] std::string misplaced() const
    {
        std::vector<std::string> parts;
        for (const NodeId object : objects()) {
            const Matrix tested = m_case.ruleFor(object).placedAt.value_or(stageMatrix(m_case.scene, object));
            std::ranges::move(m_case.method.explainMisplacement(m_case.scene, object, tested),
                              std::back_inserter(parts));
        }
        return join(parts, "; ");
    }

    /// The alphas that the rule judges wrongly, as far as this cause is about them.
    [[nodiscard]] AlphaSet misjudged(const AlphaSet& taken) const
    {
        const AlphaSet solid = alphasFrom(m_case.scene.solidAlpha());
        if (m_finding.cause == Cause::ClearPixels) {
            return taken & ~alphasFrom(1);
        }
        if (!m_case.reference.hit) {
            return ~solid & alphasFrom(m_case.ruleFor(m_case.pair.a).composites ? 0 : lowestOf(taken));
        }
        const AlphaSet fromLowest = alphasFrom(lowestOf(taken));
        return solid & ~taken & (m_finding.cause == Cause::AlphaBitmask ? fromLowest : ~fromLowest);
    }

    /// The object's wrongly judged art that lies in `area`.
    [[nodiscard]] std::vector<CulpritArt> culpritsIn(NodeId object, const Polygons& area) const
    {
        const SolidRule rule = m_case.ruleFor(object);
        // Where clear texels count too, the faint ones among them are what is worth naming.
        const AlphaSet named = alphasFrom(m_finding.cause == Cause::FaintPixels ? 1 : 0);
        return findCulprits({m_case.reference.hit || rule.standIn
                                 ? figureOf(m_case.scene, object)
                                 : testedArt(m_case.scene, object, rule, m_others).figure,
                             misjudged(rule.texels) & named, misjudged(rule.paints) & named},
                            area);
    }

    std::string alphas()
    {
        // Blame faint art that touches the other object's solid art before faint art that only touches faint art.
        const auto touchesSolid = [&](std::size_t side) {
            const SolidArt other = SolidArt::visible(m_case.scene, objects().at(1 - side));
            const Region onSolid = Region(m_contact.overlap).intersected(regionOf(other, m_contact.rect()));
            return !culpritsIn(objects().at(side), onSolid.polygons()).empty();
        };
        const std::array touching{touchesSolid(0), touchesSolid(1)};
        std::array<std::vector<CulpritArt>, 2> culprits;
        for (std::size_t side = 0; side < 2; ++side) {
            if (touching.at(side) || !touching.at(1 - side)) {
                culprits.at(side) = culpritsIn(objects().at(side), m_contact.overlap);
            }
        }
        std::vector<std::string> found;
        bool plural = false;
        for (const auto& ofOne : culprits) {
            for (const CulpritArt& culprit : ofOne) {
                plural = !found.empty() || culprit.texels > 1;
                found.push_back(describeCulprit(m_case.scene, culprit));
            }
        }
        const std::size_t blamed = culprits[0].empty() ? 1 : 0;
        const int threshold = lowestOf(m_case.ruleFor(objects().at(blamed)).paints);
        std::string contact = m_finding.cause == Cause::ClearPixels
                                  ? "Transparent art touches"
                                  : "An anti-aliased edge or semi-transparent art touches";
        if (!found.empty()) {
            contact = listFew(found) + (plural ? " touch " : " touches ") +
                      (culprits.at(1 - blamed).empty() ? nameOf(objects().at(1 - blamed)) : "the other object");
        }
        if (m_finding.cause == Cause::ClearPixels) {
            return contact + ", and this test counts even fully transparent art as solid";
        }
        if (m_finding.cause == Cause::AlphaBitmask) {
            return contact + ", but " +
                   (threshold == 1 ? "only odd alphas count"
                                   : "only alphas with every bit of " + std::to_string(threshold) + " count");
        }
        std::string counted = "alpha " + std::to_string(threshold) + " and up";
        if (threshold <= 1) {
            counted = threshold == 0 ? "every alpha" : "any alpha above 0";
        }
        const std::string solidFrom = std::to_string(m_case.scene.solidAlpha());
        return m_case.reference.hit
                   ? contact + ". That looks solid (alpha " + solidFrom + " and up), but this test counts only " +
                         counted
                   : contact + ". That looks empty (alpha under " + solidFrom + "), but this test counts " + counted;
    }

    std::string wrongCorner()
    {
        std::vector<std::string> parts;
        for (const NodeId object : objects()) {
            const Placement& placement = m_case.scene.node(object).placement;
            const Point corner = mappedBox(m_case.scene, object, placement.toMatrix()).value_or(Rect{}).topLeft();
            if (length(corner - placement.pivotInParent()) >= 0.05) {
                parts.push_back(nameOf(object) + " starts at " + describe(corner) + ", not " +
                                describe(placement.pivotInParent()));
            }
        }
        return "the test takes each position for the art's top left corner" +
               (parts.empty() ? "" : " (" + join(parts, "; ") + ")") + ", so " + window() + " is in the wrong place";
    }

    std::string coarseGrid()
    {
        const double found = m_experiments.spacingFound();
        return "the overlap is " + margin() + " thick, and lies between samples that are " + precision() + " apart" +
               (found > 0 ? "; at " + formatNumber(found, 4) + " px it is found" : "");
    }

    std::string faded()
    {
        std::vector<std::string> names;
        for (const NodeId object : objects()) {
            for (const NodeId id : fadedNodesOf(m_case.scene, object)) {
                names.push_back(nameOf(id) + " at alpha " + formatNumber(m_case.scene.node(id).alpha));
            }
        }
        return "Children are drawn faded (" + listFew(names) + "), so the overlap of " + overlapArea() +
               " does not get the colour that the test looks for";
    }

    [[nodiscard]] std::string roundedPositions() const
    {
        std::string moves;
        for (const NodeId object : objects()) {
            const SolidRule rule = m_case.ruleFor(object);
            if (rule.placedAt && !rule.placedAt->isTranslation()) {
                moves += "; " + nameOf(object) + " is resampled" +
                         (rule.roundedBy != Point{} ? " and moved by " + describe(rule.roundedBy) : "");
            } else if (rule.placedAt && rule.roundedBy != Point{}) {
                moves += "; " + nameOf(object) + " is at " + describe(rule.placedAt->origin()) + " and is tested at " +
                         describe(rule.placedAt->origin() + rule.roundedBy);
            }
        }
        return moves;
    }

    const Case& m_case;
    Experiments& m_experiments;
    Causes m_others;
    /// For a false negative the true contact; for a false positive the one that is left when the other causes are
    /// corrected.
    const Contact& m_contact;
    Finding m_finding;
};

} // namespace

Finding describeCause(const Case& wrong, Experiments& experiments, Cause cause, Causes proven)
{
    return CauseWriter(wrong, experiments, cause, proven).write();
}

} // namespace hitscope
