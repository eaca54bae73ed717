#include "core/io/tiled/write_back.h"

#include "core/analysis/reference/region.h"
#include "core/io/files.h"
#include "core/io/godot/godot_write.h"
#include "core/io/image/sprites.h"
#include "core/io/tiled/tile_object.h"
#include "core/io/tiled/tileset.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <numeric>

namespace hitscope::tiled {
namespace {

/// The positions among a node's children of the elements of this name. In JSON that is all items of the list.
std::vector<std::size_t> positionsOf(const SourceTree& tree, const SourceNode& list, std::string_view name)
{
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        if (!tree.isXml() || list.children[i].name == name) {
            positions.push_back(i);
        }
    }
    return positions;
}

/// What holds a node's items: in XML the node itself, and in JSON its key `key`, which is made if it is absent.
SourceNode& listIn(const SourceTree& tree, SourceNode& node, const std::string& key)
{
    if (tree.isXml()) {
        return node;
    }
    if (SourceNode* list = node.child(key); list != nullptr && !list->close.isEmpty()) {
        return *list;
    }
    tree.unset(node, key);
    return tree.insert(node, QByteArray::fromStdString("\"" + key + "\":[]"));
}

double idOfItem(const SourceTree& tree, const SourceNode& item)
{
    return QByteArray::fromStdString(tree.get(item, "id")).toDouble();
}

/// The entry of a tile, which is added in the order of ids if there is none.
SourceNode& tileEntryIn(const SourceTree& tree, SourceNode& tileset, int id)
{
    SourceNode& list = listIn(tree, tileset, "tiles");
    // Before Tiled 1.2, JSON kept them in an object, by id.
    if (!tree.isXml() && list.open.endsWith('{')) {
        SourceNode* entry = list.child(std::to_string(id));
        return entry != nullptr ? *entry : tree.insert(list, '"' + QByteArray::number(id) + "\":{}");
    }
    const SourceNode* wangSets = list.child("wangsets");
    std::size_t place =
        wangSets != nullptr ? static_cast<std::size_t>(wangSets - list.children.data()) : list.children.size();
    const std::vector<std::size_t> tiles = positionsOf(tree, list, "tile");
    // From the end, since the last entry of an id is the one that is read.
    for (auto at = tiles.rbegin(); at != tiles.rend(); ++at) {
        const double other = idOfItem(tree, list.children[*at]);
        if (other == id) {
            return list.children[*at];
        }
        place = other > id ? *at : place;
    }
    SourceNode& entry = tree.insert(list, tree.isXml() ? "<tile/>" : "{}", place);
    tree.set(entry, "id", id);
    return entry;
}

SourceNode& objectListIn(const SourceTree& tree, SourceNode& tile)
{
    if (const SourceNode* group = tile.child("objectgroup");
        group == nullptr || (!tree.isXml() && group->close.isEmpty())) {
        if (!tree.isXml()) {
            tree.unset(tile, "objectgroup");
        }
        const auto animation = std::ranges::find(tile.children, "animation", &SourceNode::name);
        tree.insert(
            tile,
            tree.isXml()
                ? R"(<objectgroup draworder="index"/>)"
                : R"("objectgroup":{"draworder":"index", "name":"", "opacity":1, "type":"objectgroup", "visible":true, "x":0, "y":0})",
            static_cast<std::size_t>(animation - tile.children.begin()));
    }
    return listIn(tree, *tile.child("objectgroup"), "objects");
}

/// A collision shape that the file has.
struct StoredObject {
    /// Among the tile's objects, points included.
    std::size_t number;
    TileObject object;
    bool isInstance;
    /// Which of the wanted objects it becomes. Without one it is removed.
    std::optional<std::size_t> becomes{};
};

bool saysTheSame(const TileObject& stored, const TileObject& wanted)
{
    return stored.outline == wanted.outline && stored.visible == wanted.visible && stored.traits == wanted.traits &&
           (wanted.name.empty() || stored.name == wanted.name);
}

/// Pairs each wanted object with a stored one: an equal one, or else one of its name or of its outline. Returns the
/// wanted ones that are new.
std::vector<std::size_t> pairObjects(std::vector<StoredObject>& stored, const std::vector<TileObject>& wanted)
{
    std::vector<std::size_t> unpaired(wanted.size());
    std::iota(unpaired.begin(), unpaired.end(), 0);
    const auto pairWhere = [&](const auto& fits) {
        std::erase_if(unpaired, [&](std::size_t i) {
            const auto found = std::ranges::find_if(
                stored, [&](const StoredObject& one) { return !one.becomes && fits(one, wanted[i]); });
            if (found != stored.end()) {
                found->becomes = i;
            }
            return found != stored.end();
        });
    };
    pairWhere([](const StoredObject& one, const TileObject& other) { return saysTheSame(one.object, other); });
    // An instance would take what it does not state from its template, so it is replaced whole.
    pairWhere([](const StoredObject& one, const TileObject& other) {
        return !one.isInstance && (one.object.name == other.name || one.object.outline == other.outline);
    });
    return unpaired;
}

/// Edits the tilesets of one file.
class TilesetFileEditor {
public:
    TilesetFileEditor(const QString& path, std::vector<std::string>& warnings)
        : m_file(orThrow(readFile(path)), path), m_top(m_file), m_tree(m_file.bytes()), m_warnings(warnings)
    {
    }

    void update(const SpriteAsset& sprite)
    {
        const auto [element, source] = findTileset(*sprite.tileset);
        Tileset tileset(element, m_state, *sprite.tileset);
        for (const SpriteFrame& frame : sprite.frames) {
            if (hasEditedColliders(frame)) {
                updateTile(tileset, *source, frame);
            }
        }
    }

    [[nodiscard]] TilesetUpdate result() const
    {
        TilesetUpdate update{m_file.path(), m_tree.bytes(), m_tiles};
        if (const Status sound = InputFile(update.bytes, update.path).checkSyntax(); !sound) {
            throw ReadFailure{{.cause = "the file's layout cannot be edited in place; save it again in Tiled"}};
        }
        return update;
    }

private:
    std::pair<Element, SourceNode*> findTileset(const TilesetLink& link)
    {
        if (fileKindOf(m_top) == "tileset") {
            return {m_top, &m_tree.root()};
        }
        const std::vector<Element> entries = m_top.children("tileset", "tilesets");
        int namesakes = 0;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (!entries[i].has("source") && entries[i].text("name") == link.name && namesakes++ == link.namesakes) {
                SourceNode& list = listIn(m_tree, m_tree.root(), "tilesets");
                return {entries[i], &list.children[positionsOf(m_tree, list, "tileset").at(i)]};
            }
        }
        throw ReadFailure{{.cause = "the file no longer holds the tileset" +
                                    (link.name.empty() ? "" : " \"" + link.name + "\"") + "; nothing was written"}};
    }

    /// The tile that a frame stands for, if the tileset still has it.
    static const Tile& tileFor(Tileset& tileset, const SpriteFrame& frame)
    {
        bool isId = false;
        const int id = QByteArray::fromStdString(frame.name).toInt(&isId);
        const Tile* tile = isId && id >= 0 ? tileset.tile(id) : nullptr;
        const auto refuse = [&](const std::string& cause) {
            throw ReadFailure{{.place = "tile " + frame.name, .cause = cause + "; nothing was written"}};
        };
        if (tile == nullptr) {
            refuse("the tileset no longer has this tile");
        }
        const auto pictureOf = [](const Bitmap& bitmap) {
            const ImageSource source = bitmap.source ? *bitmap.source : ImageSource{};
            const QString file =
                source.isEmbedded() ? QString() : QFileInfo(QString::fromStdString(source.location)).fileName();
            return std::pair(file, source.crop.value_or(bitmap.texture->image().area()));
        };
        if (pictureOf(tile->bitmap) != pictureOf(frame.bitmap)) {
            refuse("this id now stands for another picture, so the tile that was edited is gone");
        }
        return *tile;
    }

    static std::vector<StoredObject> storedObjectsOf(Tileset& tileset, const Tile& tile)
    {
        std::vector<StoredObject> stored;
        const std::vector<Element> objects = tileset.objectsOf(tile.id);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            if (const auto collider = tileset.colliderOf(objects[i], tile.size)) {
                const std::vector<TileObject> pieces = tileObjectsOf(*collider, tileset.toGrid(tile.size));
                stored.push_back({i, pieces.size() == 1 ? pieces.front() : TileObject{}, objects[i].has("template")});
            }
        }
        return stored;
    }

    void updateTile(Tileset& tileset, SourceNode& source, const SpriteFrame& frame)
    {
        const Tile& tile = tileFor(tileset, frame);
        std::vector<TileObject> wanted;
        for (const Node& collider : frame.colliders) {
            std::ranges::move(tileObjectsOf(collider, tileset.toGrid(tile.size)), std::back_inserter(wanted));
        }
        if (wanted.empty() && tileset.isSolidByProperty(tile.id)) {
            warn(tile, "a property makes it solid, so without shapes it gets its whole cell again");
        }
        std::vector<StoredObject> stored = storedObjectsOf(tileset, tile);
        const std::vector<std::size_t> added = pairObjects(stored, wanted);
        if (added.empty() && std::ranges::all_of(stored, [&](const StoredObject& one) {
                return one.becomes && saysTheSame(one.object, wanted[*one.becomes]);
            })) {
            return;
        }
        warnOfLosses(tile, frame, !stored.empty());
        for (const StoredObject& one : stored) {
            if (!one.becomes && !one.isInstance && !one.object.name.empty()) {
                warn(tile, "its object \"" + one.object.name + "\" is removed, with any properties that it has");
            }
        }
        rewriteObjects(objectListIn(m_tree, tileEntryIn(m_tree, source, tile.id)), stored, wanted, added);
        m_tiles.push_back(tile.id);
    }

    void rewriteObjects(SourceNode& list, const std::vector<StoredObject>& stored,
                        const std::vector<TileObject>& wanted, const std::vector<std::size_t>& added) const
    {
        const std::vector<std::size_t> positions = positionsOf(m_tree, list, "object");
        double lastId = 0;
        for (const std::size_t position : positions) {
            lastId = std::max(lastId, idOfItem(m_tree, list.children[position]));
        }
        for (const std::size_t i : added) {
            SourceNode& node =
                m_tree.insert(list, m_tree.isXml() ? "<object/>" : R"({"id":0, "name":"", "type":"", "visible":true})");
            m_tree.set(node, "id", ++lastId);
            writeTileObject(m_tree, node, {}, wanted[i]);
        }
        for (auto one = stored.rbegin(); one != stored.rend(); ++one) {
            const auto node = list.children.begin() + static_cast<std::ptrdiff_t>(positions.at(one->number));
            if (one->becomes) {
                writeTileObject(m_tree, *node, one->object, wanted[*one->becomes]);
            } else {
                list.children.erase(node);
            }
        }
    }

    void warnOfLosses(const Tile& tile, const SpriteFrame& frame, bool hasShapes)
    {
        if (hasShapes &&
            m_read.sprite(tile.frame.sprite).frames[tile.frame.frame].importedColliders != frame.importedColliders) {
            warn(tile, "its shapes have changed in the file since the scene took them, and are replaced");
        }
        for (const Node& collider : frame.colliders) {
            if (const ColliderKind kind = shapeOfCollider(collider).kind; kind == ColliderKind::Capsule) {
                warn(tile, "a capsule is written as a polygon, since Tiled before 1.12 has none");
            } else if (kind == ColliderKind::Segment) {
                warn(tile, "a segment is written as a polyline, which opens as a line 1 px thick");
            }
        }
    }

    void warn(const Tile& tile, const std::string& cause)
    {
        m_warnings.push_back(Error{m_file.path().toStdString(), "tile " + std::to_string(tile.id), cause}.message());
    }

    InputFile m_file;
    Element m_top;
    SourceTree m_tree;
    std::vector<std::string>& m_warnings;
    BitmapLoader m_bitmaps{MissingAssets::Placeholders};
    /// Holds the tiles as the file has them now.
    Scene m_read;
    ImportState m_state{m_bitmaps, m_read};
    std::vector<int> m_tiles;
};

/// Two sprites may stand for one tileset, as after a paste from another scene.
void refuseRivalEdits(const std::vector<const SpriteAsset*>& sprites)
{
    std::map<std::tuple<std::string, int, std::string>, const SpriteAsset*> editors;
    for (const SpriteAsset* sprite : sprites) {
        for (const SpriteFrame& frame : sprite->frames) {
            if (!hasEditedColliders(frame)) {
                continue;
            }
            const auto [entry, isFirst] =
                editors.try_emplace({sprite->tileset->name, sprite->tileset->namesakes, frame.name}, sprite);
            if (!isFirst) {
                throw ReadFailure{{.place = "tile " + frame.name,
                                   .cause = "the sprites \"" + entry->second->name + "\" and \"" + sprite->name +
                                            "\" have both edited it; nothing was written"}};
            }
        }
    }
}

TilesetUpdate updateOfFile(const std::string& path, const std::vector<const SpriteAsset*>& sprites,
                           std::vector<std::string>& warnings)
{
    refuseRivalEdits(sprites);
    TilesetFileEditor editor(QString::fromStdString(path), warnings);
    for (const SpriteAsset* sprite : sprites) {
        editor.update(*sprite);
    }
    return editor.result();
}

} // namespace
} // namespace hitscope::tiled

namespace hitscope {

Result<WriteBack> prepareWriteBack(const Scene& scene)
{
    WriteBack prepared;
    bool hasTileset = false;
    std::map<std::string, std::vector<const SpriteAsset*>> byFile;
    for (const SpriteId id : scene.sprites()) {
        const SpriteAsset& sprite = scene.sprite(id);
        if (!sprite.tileset || isGodotTileset(sprite)) {
            continue;
        }
        hasTileset = true;
        if (std::ranges::any_of(sprite.frames, hasEditedColliders)) {
            byFile[sprite.tileset->file].push_back(&sprite);
        }
        if (!sprite.colliders.empty() ||
            std::ranges::any_of(sprite.animations, [](const SpriteAnimation& one) { return !one.colliders.empty(); })) {
            prepared.warnings.push_back(
                "\"" + sprite.name +
                "\" has colliders for several tiles at once, which a tileset cannot hold; they are left out");
        }
    }
    if (!hasTileset) {
        return Error{
            .cause = "no tile here is linked to a tileset; open the map in the window, or import it with --sprites"};
    }
    for (const auto& entry : byFile) {
        const auto edit = [&] { return tiled::updateOfFile(entry.first, entry.second, prepared.warnings); };
        const auto update = catchFailure([&] { return orThrow(withRegions({}, edit)); }, entry.first);
        if (!update) {
            return update.error();
        }
        if (!update->tiles.empty()) {
            prepared.files.push_back(*update);
        }
    }
    return prepared;
}

Status writeBack(const WriteBack& prepared, const BackupNotice& notice)
{
    for (const TilesetUpdate& file : prepared.files) {
        if (auto written = exportFile(file.path, file.bytes, notice); !written) {
            return written;
        }
    }
    return Done{};
}

void markTilesWritten(Scene& scene)
{
    for (const SpriteId id : scene.sprites()) {
        if (scene.sprite(id).tileset && std::ranges::any_of(scene.sprite(id).frames, hasEditedColliders)) {
            for (SpriteFrame& frame : scene.editSprite(id).frames) {
                frame.importedColliders = checksumOfColliders(frame.colliders);
            }
        }
    }
}

} // namespace hitscope
