#pragma once

#include "core/recording/game_frame.h"

// The game as the probe of a physics engine describes it.
namespace hitscope::probe {

/// The probe's own number.
using ThingId = int;

/// One way in which a thing is drawn.
struct Look {
    ImageId image = ImageId::None;
    Point size{};
    /// From the image's pixels to the thing's own space.
    Matrix place{};
    /// Something is drawn that the recording cannot show, so a body with this art cannot be judged.
    bool isUnseen = false;
};

struct TileKind {
    std::string name{};
    Look look{};
    /// In the space of the look's pixels. Null for a tile that nothing collides with.
    std::shared_ptr<const RecordedBody> body{};
    SiteId origin = SiteId::None;
    /// Around its art and its body, about the middle of its cell.
    Rect reach{};
};

struct Tile {
    ObjectId object = ObjectId::None;
    std::shared_ptr<const TileKind> kind{};
    /// Of its cell, in its layer's space.
    Point middle{};
};

/// The tiles of a layer, which can be found by place. A probe describes a layer whole, or in numbered chunks.
class Tiles {
public:
    void setChunk(int number, const std::vector<Tile>& tiles);

    [[nodiscard]] bool isEmpty() const { return m_chunks.empty(); }
    /// Those that reach into a box of the layer's space.
    [[nodiscard]] std::vector<const Tile*> near(const Rect& box) const;

private:
    struct Block {
        std::optional<Rect> box{};
        std::vector<Tile> tiles{};
    };

    std::map<int, std::vector<Block>> m_chunks;
};

/// A picture, a body or a layer of tiles.
struct Thing {
    ObjectId object = ObjectId::None;
    std::string name{};
    double depth = 0;
    /// From its own space to the world: now, and in the last frame that was written.
    Matrix pose{};
    std::optional<Matrix> poseBefore{};
    bool hasMoved = false;

    Look look{};

    std::shared_ptr<const RecordedBody> body{};
    /// The place in the game that gives it its body.
    SiteId origin = SiteId::None;
    /// The pictures that are its body's art.
    std::vector<ThingId> parts{};

    Tiles tiles{};
    bool showsTiles = true;

    [[nodiscard]] double speed() const { return poseBefore ? length(pose.origin() - poseBefore->origin()) : 0; }
};

} // namespace hitscope::probe
