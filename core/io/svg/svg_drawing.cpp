#include "core/io/svg/svg_drawing.h"

#include "core/io/image/bitmap_loader.h"
#include "core/io/svg/svg_shapes.h"
#include "core/io/svg/svg_values.h"
#include "core/scene/node_path.h"
#include "core/scene/restructure.h"
#include "core/scene/tree.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

using svg::ElementReader;
using svg::Style;

/// A node that is not yet in a scene.
struct Art {
    Node node{};
    std::vector<Art> children{};
    /// Whether it is the mask of its siblings.
    bool clips = false;
    /// SVG's bounding box, which leaves out strokes, in the parent's space.
    std::optional<Rect> box{};
    /// The box of all that it draws, strokes included, in the parent's space.
    std::optional<Rect> extent{};

    /// It draws nothing, but its box still counts toward its parent's.
    [[nodiscard]] bool isBlank() const { return node.isGroup() && children.empty() && !clips; }
};

Art leafOf(const std::string& name, Content content, const std::optional<Rect>& box)
{
    const auto extent = boundsOf(content);
    return {.node = {.name = name, .content = std::move(content)}, .box = box, .extent = extent};
}

Art groupOf(std::vector<Art> children)
{
    Art group{.node = {.name = "group"}, .children = std::move(children)};
    for (const Art& child : group.children) {
        unite(group.box, child.clips ? std::nullopt : child.box);
        unite(group.extent, child.clips ? std::nullopt : child.extent);
    }
    std::erase_if(group.children, [](const Art& child) { return child.isBlank(); });
    return group;
}

Art transformed(Art art, const Matrix& map)
{
    if (map != Matrix{}) {
        art.node.placement.matrix = map * art.node.placement.toMatrix();
        for (std::optional<Rect>* box : {&art.box, &art.extent}) {
            *box = *box ? std::optional(map.mapBox(**box)) : std::nullopt;
        }
    }
    return art;
}

Art clipped(Art art, Art clip)
{
    clip.node.name = "clip";
    clip.clips = true;
    std::vector<Art> both;
    both.push_back(std::move(art));
    both.push_back(std::move(clip));
    return groupOf(std::move(both));
}

Art clippedToBox(Art art, const Rect& box)
{
    const Rect roomy = box.grown(1e-6 * (box.width() + box.height()));
    if (!art.extent || intersection(art.extent, roomy) == art.extent) {
        return art;
    }
    return clipped(std::move(art), transformed(leafOf({}, Shape{Geometry::rect({box.width(), box.height()})}, {}),
                                               Matrix::translation(box.topLeft())));
}

void addArt(Scene& scene, NodeId group, std::vector<Art>& all)
{
    NamePool names;
    for (Art& art : all) {
        art.node.name = names.take(checkName(art.node.name) ? art.node.name : "shape");
        if (const auto matrix = art.node.placement.matrix; matrix && matrix->isTranslation()) {
            art.node.placement = {.position = matrix->origin()};
        }
        const NodeId id = scene.add(group, std::move(art.node));
        addArt(scene, id, art.children);
        if (art.clips) {
            static_cast<void>(
                scene.setMask(scene.children(group).front(), id)); // One sibling, with no mask of its own.
        }
    }
}

/// Whether the element is drawn only where another refers to it, if at all.
bool isDefinition(const XmlElement& element)
{
    static const std::set<std::string> names{"defs",      "title",          "desc",           "metadata", "style",
                                             "symbol",    "clipPath",       "mask",           "marker",   "pattern",
                                             "filter",    "linearGradient", "radialGradient", "view",     "font",
                                             "font-face", "color-profile"};
    return names.contains(element.name);
}

/// Whether a browser that is set to English would consider the element.
bool meetsConditions(const ElementReader& reader)
{
    const XmlElement& element = reader.element();
    if (const std::string* extension = element.find("requiredExtensions");
        extension != nullptr && *extension != "http://www.w3.org/1999/xhtml" &&
        *extension != "http://www.w3.org/1998/Math/MathML") {
        return false;
    }
    if (!element.has("systemLanguage")) {
        return true;
    }
    reader.warn("\"systemLanguage\" makes the art depend on the viewer's language, which is taken to be English");
    return element.text("systemLanguage").find("en") != std::string::npos;
}

class DrawingBuilder {
public:
    explicit DrawingBuilder(const XmlElement& root) : m_document(root), m_namespace(root.namespaceUri) {}

    SvgDrawing build(const XmlElement& root)
    {
        std::vector<Art> top;
        if (const ElementReader reader(m_document, root); reader.transform() != Matrix{}) {
            reader.warn(
                "a transform on the outermost <svg> is applied about its corner, and by a browser about its middle");
        }
        m_document.warnIfUndisplayed(root);
        if (std::optional<Art> art = artOf(root, {}); art && !art->isBlank()) {
            art->node.name = "art";
            const bool isPlainGroup = art->node.isGroup() && !art->node.placement.matrix;
            top = isPlainGroup ? std::move(art->children) : std::vector<Art>{std::move(*art)};
        }
        SvgDrawing drawing{.warnings = m_document.warnings()};
        if (const auto viewport = rootViewport(ElementReader(m_document, root))) {
            drawing.size = viewport->bottomRight();
        }
        addArt(drawing.scene, NodeId::Stage, top);
        if (const auto fits = checkLimits(drawing.scene, NodeId::Stage); !fits) {
            root.fail({}, fits.error().cause);
        }
        return drawing;
    }

private:
    [[nodiscard]] bool isForeign(const XmlElement& element) const
    {
        return element.namespaceUri != "http://www.w3.org/2000/svg" &&
               !(element.namespaceUri.empty() && m_namespace.empty());
    }

    /// `user` is the <use> that brought the element here, if one did.
    std::optional<Art> artOf(const XmlElement& element, const Style& inherited, const ElementReader* user = nullptr)
    {
        const ElementReader reader(m_document, element);
        // A clip path holds only shapes and text, each directly or through one <use>.
        const bool mayClip =
            svg::isShape(element) || element.name == "text" || (element.name == "use" && user == nullptr);
        if (isForeign(element) || (m_clipDepth > 0 && !mayClip) || reader.property("display") == "none" ||
            !meetsConditions(reader) || !enter(reader)) {
            return std::nullopt;
        }
        if (m_document.isStyledByAncestry(element) &&
            std::ranges::count(m_open, "use", &XmlElement::name) > (element.name == "use" ? 1 : 0)) {
            reader.warn("a selector that names this element's ancestors is applied to its copy in a <use>, which a "
                        "browser may not do");
        }
        std::optional<Art> art = contentOf(reader, inherited, user);
        if (art) {
            // The position of a <use> moves its clip path too.
            const Point position = element.name == "use" ? reader.position("x", "y", inherited) : Point{};
            art = transformed(withClipPath(std::move(*art), reader, inherited.viewport),
                              reader.transform() * Matrix::translation(position));
            art->node.name = element.text("id", art->node.name);
        }
        m_open.pop_back();
        return art;
    }

    /// Returns false if the element is already being expanded, through a cycle of references.
    bool enter(const ElementReader& reader)
    {
        const XmlElement& element = reader.element();
        if (++m_entered > limits::svgElements || std::ssize(m_open) >= limits::nesting) {
            element.fail({}, m_entered > limits::svgElements
                                 ? "with its <use> elements expanded, the drawing passes the limit of " +
                                       formatCount(limits::svgElements, "SVG element")
                                 : "the limit is " + std::to_string(limits::nesting) + " levels of nesting");
        }
        if (std::ranges::count(m_open, &element) > 0) {
            reader.warn("an element refers back to itself, and that reference is left out");
            return false;
        }
        m_open.push_back(&element);
        return true;
    }

    std::optional<Art> contentOf(const ElementReader& reader, const Style& inherited, const ElementReader* user)
    {
        const XmlElement& element = reader.element();
        const bool isViewport = element.name == "svg" || (element.name == "symbol" && user != nullptr);
        const bool isGroup = element.name == "g" || element.name == "a" || element.name == "switch";
        if (!isViewport && !isGroup && !svg::isShape(element) && element.name != "image" && element.name != "use") {
            if (!isDefinition(element)) {
                reader.warn("<" + element.name + "> cannot be represented, and is left out" +
                            (element.name == "text" ? "; convert the text to paths" : ""));
            }
            return std::nullopt;
        }
        const Style style = reader.styleIn(inherited);
        if (isViewport) {
            return viewportOf(reader, style, user);
        }
        if (element.name == "a" && m_document.parentOf(element)->name == "a") {
            reader.warn("an <a> inside another is drawn, which a browser may not do");
        }
        if (isGroup) {
            return childrenOf(element, style);
        }
        if (element.name == "use") {
            const XmlElement* used = m_document.follow(element, svg::hrefOf(element));
            return used != nullptr ? artOf(*used, style, &reader) : std::nullopt;
        }
        return element.name == "image" ? imageOf(reader, style) : shapeOf(reader, style);
    }

    std::optional<Art> childrenOf(const XmlElement& element, const Style& style)
    {
        std::vector<Art> children;
        for (const XmlElement& child : element.children) {
            if (std::optional<Art> art = artOf(child, style)) {
                children.push_back(std::move(*art));
            }
            if (element.name != "switch" || isForeign(child)) {
                continue;
            }
            // A switch takes the first child that meets its conditions, even one that draws nothing.
            if (isDefinition(child)) {
                m_document.warn(child, "a <switch> passes over <" + child.name +
                                           ">, but a browser may choose it and draw nothing");
            } else if (meetsConditions({m_document, child})) {
                break;
            }
        }
        return children.empty() ? std::nullopt : std::optional(groupOf(std::move(children)));
    }

    /// The root's viewport. A side that is not given in real units follows the viewBox. Nothing if neither is there.
    static std::optional<Rect> rootViewport(const ElementReader& root)
    {
        const auto side = [&](std::string_view name) {
            return root.property(name).ends_with('%') ? -1 : root.length(name, 0, -1);
        };
        Point size{side("width"), side("height")};
        if (const auto box = root.viewBox()) {
            const double givenScale = size.x >= 0 ? size.x / box->width() : size.y / box->height();
            const double scale = givenScale >= 0 ? givenScale : 1;
            size = {size.x >= 0 ? size.x : box->width() * scale, size.y >= 0 ? size.y : box->height() * scale};
        }
        return size.x >= 0 && size.y >= 0 ? std::optional(Rect::spanning({}, size)) : std::nullopt;
    }

    std::optional<Art> viewportOf(const ElementReader& reader, Style style, const ElementReader* user)
    {
        const bool isRoot = m_document.parentOf(reader.element()) == nullptr;
        const auto side = [&](std::string_view name, double whole) {
            const double own = reader.length(name, whole, whole);
            return std::max(0.0, user != nullptr ? user->length(name, whole, own) : own);
        };
        std::optional<Rect> port = isRoot ? rootViewport(reader) : std::nullopt;
        if (!isRoot && style.viewport != Point{}) {
            port = Rect::spanning({}, {side("width", style.viewport.x), side("height", style.viewport.y)})
                       .moved(reader.position("x", "y", style));
        } else if (!isRoot) {
            const Point size{side("width", 0), side("height", 0)};
            port = size.x * size.y > 0 ? std::optional(Rect::spanning({}, size).moved(reader.position("x", "y", style)))
                                       : std::nullopt;
        }
        const auto viewBox = reader.viewBox();
        const Rect inner = viewBox.value_or(port.value_or(Rect{}));
        style.viewport = {inner.width(), inner.height()};
        std::optional<Art> art = childrenOf(reader.element(), style);
        if (!art || !port) {
            return art;
        }
        art = transformed(std::move(*art),
                          viewBox ? svg::fitViewBox(*viewBox, *port, reader.property("preserveAspectRatio"))
                                  : Matrix::translation(port->topLeft()));
        const bool overflows =
            !isRoot && (reader.property("overflow") == "visible" || reader.property("overflow") == "auto");
        return overflows ? art : clippedToBox(std::move(*art), *port);
    }

    std::optional<Art> shapeOf(const ElementReader& reader, const Style& style)
    {
        const auto outline = svg::outlineOf(reader, style);
        if (!outline) {
            return std::nullopt;
        }
        const Rect box = *outline->bounds();
        if (style.visibility != "visible") {
            return Art{.box = box};
        }
        const bool isClip = m_clipDepth > 0;
        const auto ruleOf = [](std::string_view rule) {
            return rule == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero;
        };
        const std::string_view fillText = reader.element().name == "line" ? "none" : style.fill;
        const auto fill = isClip ? Shape::defaultFill : reader.paint(fillText, style.fillOpacity, style, box);
        const auto paint = isClip ? std::nullopt : reader.paint(style.stroke, style.strokeOpacity, style, box);
        const auto stroke = paint ? svg::strokeOf(reader, *outline, *paint, style) : std::nullopt;
        spendOnPath(reader, outline->pathData().size() + (stroke ? stroke->geometry.pathData().size() : 0));
        std::vector<Art> parts;
        if (fill && reader.element().name != "line") {
            parts.push_back(leafOf("fill", Shape{*outline, fill, ruleOf(isClip ? style.clipRule : style.fillRule)},
                                   outline->bounds()));
        }
        if (stroke) {
            parts.push_back(leafOf("stroke", *stroke, outline->bounds()));
        }
        if (parts.empty()) {
            return Art{.box = box};
        }
        Art art = parts.size() == 1 ? std::move(parts.front()) : groupOf(std::move(parts));
        art.node.name = reader.element().name;
        return art;
    }

    std::optional<Art> imageOf(const ElementReader& reader, const Style& style)
    {
        const ImageSource source{std::string(svg::trimmed(svg::hrefOf(reader.element())))};
        spendOnPath(reader, source.location.size() / 16);
        const auto bitmap = source.isEmbedded()
                                ? m_bitmaps.load(source)
                                : Error{.cause = "it lies in another file, and an SVG never causes one to be read"};
        if (!bitmap) {
            reader.warn("an <image> is left out: " + bitmap.error().cause);
            return std::nullopt;
        }
        if (bitmap->source->isAnimated) {
            reader.warn("an <image> is animated, and only its first frame is taken");
        }
        const Rect own = bitmap->texture->box();
        const double height = reader.length("height", style.viewport.y, -1);
        const double width =
            reader.length("width", style.viewport.x, own.width() * (height >= 0 ? height / own.height() : 1));
        const Rect port = Rect::spanning({}, {width, height >= 0 ? height : own.height() * width / own.width()})
                              .moved(reader.position("x", "y", style));
        if (style.visibility != "visible") {
            return Art{.box = port};
        }
        Art art = transformed(leafOf("image", *bitmap, own),
                              svg::fitViewBox(own, port, reader.property("preserveAspectRatio")));
        if (style.opacity > 0 && style.opacity < 1) {
            reader.warn("the opacity of an <image> changes how it looks, but not where it is solid");
        }
        art.node.alpha = style.opacity;
        art.box = port;
        return clippedToBox(std::move(art), port);
    }

    Art withClipPath(Art art, const ElementReader& owner, Point viewport)
    {
        const std::string_view reference = owner.property("clip-path");
        if (reference.empty() || reference == "none" || art.isBlank()) {
            return art;
        }
        const XmlElement* path =
            reference.starts_with("url(") ? m_document.follow(owner.element(), reference) : nullptr;
        if (path == nullptr || path->name != "clipPath") {
            owner.warn("a clip-path that is not a <clipPath> of this file is left out, so the art is unclipped");
            return art;
        }
        if (!reference.ends_with(')') || owner.element().name == "svg" || owner.element().name == "symbol") {
            owner.warn("a browser may place a clip-path elsewhere if it names a box, or is on <svg> or <symbol>");
        }
        const ElementReader reader(m_document, *path);
        if (!enter(reader)) {
            return art;
        }
        m_document.warnIfUndisplayed(*path);
        ++m_clipDepth;
        Art clip = childrenOf(*path, styleAt(*path, viewport)).value_or(Art{});
        --m_clipDepth;
        if (const Rect box = art.box.value_or(Rect{}); reader.property("clipPathUnits") == "objectBoundingBox") {
            clip = transformed(std::move(clip), {box.width(), 0, 0, box.height(), box.left, box.top});
        }
        const std::string name = art.node.name;
        art = withClipPath(clipped(std::move(art), transformed(std::move(clip), reader.transform())), reader, viewport);
        art.node.name = name;
        m_open.pop_back();
        return art;
    }

    /// The style inherited from the element's ancestors in the file, not from an element that refers to it.
    Style styleAt(const XmlElement& element, Point viewport)
    {
        const XmlElement* parent = m_document.parentOf(element);
        ++m_entered;
        return ElementReader(m_document, element)
            .styleIn(parent != nullptr ? styleAt(*parent, viewport) : Style{.viewport = viewport});
    }

    void spendOnPath(const ElementReader& reader, std::size_t bytes)
    {
        m_pathBytes += static_cast<std::int64_t>(bytes);
        if (m_pathBytes > limits::svgPathBytes) {
            reader.element().fail(
                {}, "with its strokes outlined and its <use> elements expanded, the drawing passes the limit of " +
                        formatCount(limits::svgPathBytes, "byte") + " of path data");
        }
    }

    svg::Document m_document;
    std::string m_namespace;
    BitmapLoader m_bitmaps;
    std::vector<const XmlElement*> m_open;
    std::int64_t m_entered = 0;
    std::int64_t m_pathBytes = 0;
    int m_clipDepth = 0;
};

} // namespace

bool isSvgFile(const InputFile& file)
{
    return file.hasRoot("svg") || file.path().endsWith(".svgz", Qt::CaseInsensitive);
}

Result<SvgDrawing> readSvg(const InputFile& file)
{
    if (file.bytes().startsWith("\x1F\x8B")) {
        return Error{.place = "byte 0", .cause = "the file is compressed; unpack it with gunzip first"};
    }
    return catchFailure([&] {
        const XmlElement& root = orThrow(file.xml());
        if (root.name != "svg") {
            root.fail({}, "an SVG file starts with <svg>");
        }
        SvgDrawing drawing = DrawingBuilder(root).build(root);
        if (decodeText(file.bytes())->contains("<?xml-stylesheet")) {
            drawing.warnings.push_back(
                {{},
                 "<?xml-stylesheet>",
                 "the style sheet lies in another file, and an SVG never causes one to be read"});
        }
        return drawing;
    });
}

} // namespace hitscope
