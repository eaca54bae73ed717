#include "core/io/probe/pygame/art_matcher.h"

#include "core/io/probe/pygame/layers.h"
#include "core/support/memo.h"

#include <unordered_set>

namespace hitscope {
namespace {

std::uint64_t keyOfPlace(Point place)
{
    return hashAll(std::floor(place.x) + 0.0, std::floor(place.y) + 0.0);
}

/// Where a mask lies on its picture. One of another size is stale, and may be held by its corner or by its middle.
Point maskCornerOn(const DrawnImage& picture, const TestedShape& mask, bool isByMiddle)
{
    const Point spare = picture.image.size - extentOf(mask.box);
    return picture.pose.origin() + (isByMiddle ? Point{std::floor(spare.x / 2), std::floor(spare.y / 2)} : Point{});
}

CallSide sideWith(const std::optional<DrawnImage>& picture, const TestedShape& shape)
{
    return {picture ? PosedImage{picture->object, picture->image.id, picture->pose, picture->site} : PosedImage{},
            shape};
}

ShownObject objectOf(const DrawnImage& image, bool isVisible)
{
    return {{image.object, image.image.id, image.pose, image.site}, std::string(image.name), image.depth, isVisible};
}

} // namespace

GameFrame ArtMatcher::match(const ProbeFrame& frame)
{
    constexpr std::size_t framesRemembered = 600;
    ++m_frame;
    for (const ProbeFrame::Test& test : frame.tests) {
        for (const Side* side : {&test.a, &test.b}) {
            if (side->owner != OwnerId::None) {
                OwnerArt& owner = m_owners[side->owner];
                owner.isTested = true;
                owner.lastSeen = m_frame;
            }
        }
    }
    takeDrawings(frame);
    for (const ProbeFrame::Test& test : frame.tests) {
        for (const Side* side : {&test.a, &test.b}) {
            if (side->owner != OwnerId::None && side->slot == Slot::Temporary && !test.isRelative) {
                m_owners[side->owner].measureTemporary(side->rect, m_frame);
            }
        }
    }

    GameFrame matched{.view = m_view};
    std::unordered_set<ObjectId> listed;
    for (const DrawnImage& image : m_images) {
        matched.objects.push_back(objectOf(image, true));
        listed.insert(image.object);
    }
    for (ProbeFrame::Test test : frame.tests) {
        const auto pictures = test.isRelative ? picturesOfMasks(test)
                                              : std::array{pictureOf(test.a, test.hit), pictureOf(test.b, test.hit)};
        matched.calls.push_back(
            {test.site, test.hit, sideWith(pictures[0], test.a.shape), sideWith(pictures[1], test.b.shape)});
        for (const auto& picture : pictures) {
            if (picture && listed.insert(picture->object).second) {
                matched.objects.push_back(objectOf(*picture, false));
            }
        }
    }
    if (m_frame % 60 == 0) {
        std::erase_if(m_owners, [&](const auto& entry) {
            return entry.second.lastSeen +
                       (entry.second.isTested && !entry.second.isBareRect() ? framesRemembered : 30) <
                   m_frame;
        });
    }
    return matched;
}

void ArtMatcher::takeDrawings(const ProbeFrame& frame)
{
    m_earlierImages = m_images;
    m_places.reset();
    // The screen keeps what it had.
    if (frame.drawings.empty()) {
        return;
    }
    FlatFrame flat = flattenLayers(frame, [this](OwnerId id) {
        const auto found = m_owners.find(id);
        return found != m_owners.end() && found->second.isTested;
    });
    m_images = std::move(flat.images);
    const auto pictures = choosePictures(frame);
    m_camera = findCamera(frame, pictures);
    m_view = flat.view ? std::optional(flat.view->moved(m_camera)) : std::nullopt;
    for (DrawnImage& image : m_images) {
        image.pose = Matrix::translation(m_camera) * image.pose;
        image.owner = OwnerId::None;
    }
    std::unordered_set<OwnerId> bare;
    for (const ProbeFrame::Sample& sample : frame.samples) {
        if (sample.slot == Slot::Itself) {
            bare.insert(sample.owner);
        }
    }
    for (const auto& [id, index] : pictures) {
        m_images[index].object = m_owners[id].object;
        // A bare rect may be made anew in each frame, and so continue the object of another.
        m_images[index].owner = bare.contains(id) ? OwnerId::None : id;
    }
    m_ids.assign(m_images, m_earlierImages, [](const DrawnImage& image) { return image.owner == OwnerId::None; });
    for (const auto& [id, index] : pictures) {
        m_owners[id].object = m_images[index].object;
        m_owners[id].setPicture(m_images[index], m_frame);
    }
    for (const ProbeFrame::Sample& sample : frame.samples) {
        if (pictures.contains(sample.owner)) {
            m_owners[sample.owner].measure(sample);
        }
    }
}

std::unordered_map<OwnerId, std::size_t> ArtMatcher::choosePictures(const ProbeFrame& frame)
{
    std::unordered_multimap<OwnerId, Rect> rects;
    for (const ProbeFrame::Sample& sample : frame.samples) {
        const auto [first, last] = rects.equal_range(sample.owner);
        if (std::none_of(first, last, [&](const auto& entry) { return entry.second == sample.rect; })) {
            rects.emplace(sample.owner, sample.rect);
        }
    }
    // One with the size of a rect comes first, the nearer the better, and then the largest.
    const auto meritOf = [&](const DrawnImage& image) {
        std::pair<bool, double> merit{false, image.image.size.x * image.image.size.y};
        for (auto [entry, last] = rects.equal_range(image.owner); entry != last; ++entry) {
            if (extentOf(entry->second) == image.image.size) {
                merit = std::max(merit, {true, -length(entry->second.centre() - m_camera - image.box().centre())});
            }
        }
        return merit;
    };
    std::unordered_map<OwnerId, std::size_t> pictures;
    for (std::size_t i = 0; i < m_images.size(); ++i) {
        if (const OwnerId id = m_images[i].owner; id != OwnerId::None) {
            const auto entry = pictures.try_emplace(id, i);
            m_owners[id].isComposite = false;
            if (!entry.second && meritOf(m_images[i]) >= meritOf(m_images[entry.first->second])) {
                entry.first->second = i;
            }
        }
    }
    for (const DrawnImage& image : m_images) {
        const DrawnImage* main = image.owner != OwnerId::None ? &m_images[pictures.at(image.owner)] : &image;
        // Parts that were all drawn as shapes or from several images make up the art only together.
        if (const auto common = main != &image ? intersection(image.box(), main->box()) : std::nullopt;
            common && common->hasArea() && !meritOf(*main).first && image.image.id != main->image.id) {
            m_owners[image.owner].isComposite = true;
        }
    }
    return pictures;
}

Point ArtMatcher::findCamera(const ProbeFrame& frame, const std::unordered_map<OwnerId, std::size_t>& pictures) const
{
    // Each rect votes for how far it lies from its picture. Tested rects of their picture's size have the last word.
    std::map<std::pair<double, double>, std::array<int, 3>> votes;
    for (const ProbeFrame::Sample& sample : frame.samples) {
        const auto found = pictures.find(sample.owner);
        if (found == pictures.end()) {
            continue;
        }
        const Rect picture = m_images[found->second].box();
        const bool isTested = m_owners.at(sample.owner).isTested;
        const bool hasSameSize = extentOf(picture) == extentOf(sample.rect);
        const bool needsNoCamera = hasSameSize
                                       ? picture == sample.rect
                                       : picture.topLeft() == sample.rect.topLeft() || fitsAsBody(sample.rect, picture);
        if (isTested && hasSameSize && needsNoCamera) {
            return {};
        }
        const Point offset = needsNoCamera ? Point{} : sample.rect.centre() - picture.centre();
        if (hasSameSize || isTested) {
            ++votes[{std::round(offset.x), std::round(offset.y)}].at(hasSameSize ? (isTested ? 0 : 1) : 2);
        }
    }
    const auto most = std::ranges::max_element(votes, {}, [&](const auto& entry) {
        return std::pair(entry.second, -length(Point{entry.first.first, entry.first.second} - m_camera));
    });
    return most != votes.end() ? Point{most->first.first, most->first.second} : Point{};
}

std::optional<DrawnImage> ArtMatcher::pictureOf(const Side& side, bool isHit)
{
    if (side.shape.kind == TestedShape::Kind::Point) {
        return std::nullopt;
    }
    if (const auto owner = m_owners.find(side.owner);
        owner != m_owners.end() && owner->second.object != ObjectId::None) {
        return owner->second.pictureAt(side, isHit, m_frame);
    }
    return pictureByPlace(side.rect);
}

ArtMatcher::Places ArtMatcher::placesOf(const std::vector<DrawnImage>& images) const
{
    Places places;
    for (const DrawnImage& image : images) {
        const Rect box = image.box();
        const bool isBackground = m_view && 2 * box.width() * box.height() >= m_view->width() * m_view->height();
        // A picture that has an owner is that owner's art, and no other rect's.
        const auto owner = m_owners.find(image.owner);
        if (!isBackground && image.pose.isTranslation() && (owner == m_owners.end() || !owner->second.isTested)) {
            places.emplace(keyOfPlace(box.topLeft()), &image);
            places.emplace(keyOfPlace(box.centre()) + 1, &image);
        }
    }
    return places;
}

std::optional<DrawnImage> ArtMatcher::pictureByPlace(const Rect& rect)
{
    if (!m_places) {
        m_places = {placesOf(m_images), placesOf(m_earlierImages)};
    }
    for (const Places& places : *m_places) {
        std::vector<const DrawnImage*> found;
        for (const std::uint64_t key : {keyOfPlace(rect.topLeft()), keyOfPlace(rect.centre()) + 1}) {
            for (auto [entry, last] = places.equal_range(key); entry != last; ++entry) {
                if (fitsAsBody(rect, entry->second->box()) && std::ranges::count(found, entry->second) == 0) {
                    found.push_back(entry->second);
                }
            }
        }
        // Of several pictures in one place, an opaque one is all that can be touched there.
        const auto opaque = std::ranges::find_if(found, [](const DrawnImage* image) { return image->image.isOpaque; });
        if (opaque != found.end() || found.size() == 1) {
            return opaque != found.end() ? **opaque : *found.front();
        }
        if (!found.empty()) {
            break;
        }
    }
    return std::nullopt;
}

std::vector<DrawnImage> ArtMatcher::candidatesForMask(const Side& side, bool isHit, bool& isCertain) const
{
    constexpr std::size_t mostCandidates = 128;
    std::vector<DrawnImage> candidates;
    if (const auto found = m_owners.find(side.owner); found != m_owners.end()) {
        const OwnerArt& owner = found->second;
        if (const auto atRect = side.slot != Slot::Temporary ? owner.pictureAt(side, isHit, m_frame) : std::nullopt) {
            candidates.push_back(*atRect);
        }
        for (const DrawnImage* drawn : {owner.drawnIn(m_frame), owner.drawnIn(m_frame - 1)}) {
            if (drawn != nullptr && !owner.isComposite && drawn->pose.isTranslation()) {
                candidates.push_back(*drawn);
            }
        }
        // An owner with several masks, such as a pair of pipes, is matched by the masks' own images.
        const auto isKin = [&](const DrawnImage& image) { return image.image.family == side.maskFamily; };
        const auto isKinOfOther = [&](const DrawnImage& image) {
            return isKin(image) && image.site != candidates.front().site && image.name == candidates.front().name;
        };
        if (!candidates.empty() && std::ranges::none_of(m_images, isKinOfOther)) {
            // It may have been removed in this frame, after moving to a place at which it was never drawn.
            isCertain = isCertain && (owner.drawnIn(m_frame) != nullptr || side.slot != Slot::Temporary);
            return candidates;
        }
        candidates.clear();
    }
    std::size_t drawnNow = 0;
    for (const auto* images : {&m_images, &m_earlierImages}) {
        for (const DrawnImage& image : *images) {
            if (image.image.family == side.maskFamily && image.pose.isTranslation() &&
                candidates.size() < mostCandidates) {
                candidates.push_back(image);
                drawnNow += images == &m_images ? 1 : 0;
            }
        }
    }
    isCertain = isCertain && drawnNow == 1 && candidates.size() <= 2;
    return candidates;
}

std::array<std::optional<DrawnImage>, 2> ArtMatcher::picturesOfMasks(ProbeFrame::Test& test) const
{
    bool isCertain = true;
    const std::vector<DrawnImage> ofA = candidatesForMask(test.a, test.hit, isCertain);
    const std::vector<DrawnImage> ofB = candidatesForMask(test.b, test.hit, isCertain);
    const Point offset = test.b.shape.box.topLeft();
    // The game is given the benefit of the doubt: of the places that the two had, those that agree best with it.
    std::array<std::optional<DrawnImage>, 2> best;
    std::pair<double, int> leastDoubt{std::numeric_limits<double>::max(), 0};
    Point corner;
    for (const DrawnImage& a : ofA) {
        for (const DrawnImage& b : ofB) {
            for (const int middles : {0, 1, 2, 3}) {
                const Point cornerA = maskCornerOn(a, test.a.shape, (middles & 1) != 0);
                const Point cornerB = maskCornerOn(b, test.b.shape, (middles & 2) != 0);
                const std::pair doubt{length(cornerB - cornerA - offset),
                                      (a.image.id != test.a.shape.mask ? 1 : 0) +
                                          (b.image.id != test.b.shape.mask ? 1 : 0)};
                if (a.object != b.object && doubt < leastDoubt) {
                    leastDoubt = doubt;
                    best = {a, b};
                    corner = a.image.size == extentOf(test.a.shape.box) || b.image.size != extentOf(test.b.shape.box)
                                 ? cornerA
                                 : cornerB - offset;
                }
            }
        }
    }
    if (!isCertain && leastDoubt.first > 1.5) {
        return {};
    }
    test.a.shape.box = test.a.shape.box.moved(corner);
    test.b.shape.box = test.b.shape.box.moved(corner);
    return best;
}

} // namespace hitscope
