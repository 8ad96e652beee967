#include "render/renderer.hpp"

#include "host/opengl.hpp"
#include "render/painters/painters.hpp"
#include "render/typeface.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sightline {
namespace {

using Kind = DrawList::Kind;

glm::mat4 sunView() {
    return glm::lookAt(toSun(), glm::vec3(0), {0, 1, 0});
}
glm::mat4 sunProjection() {
    return glm::ortho(-0.85F, 0.85F, -0.85F, 0.85F, 0.0F, 2.0F);
}

/// A program that is in use, for setting its uniforms.
class ActiveProgram {
public:
    explicit ActiveProgram(const GlName& program) : program_(program.get()) { glUseProgram(program_); }

    void set(const char* name, double value) const { glUniform1f(location(name), static_cast<float>(value)); }
    void setTextureUnit(const char* name, int unit) const { glUniform1i(location(name), unit); }
    void set(const char* name, glm::vec2 value) const { glUniform2fv(location(name), 1, glm::value_ptr(value)); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(location(name), 1, glm::value_ptr(value)); }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
    }

private:
    [[nodiscard]] GLint location(const char* name) const { return glGetUniformLocation(program_, name); }

    unsigned program_;
};

/// Grid lines fall on round numbers of the map's own units, however far it is from the origin.
glm::vec3 gridOf(const Camera& camera) {
    const Stage& stage = camera.stage();
    const double square = std::pow(10, std::ceil(std::log10(6 * camera.pixelSize())));
    return glm::dvec3{std::fmod(stage.centre.x / square, 1), std::fmod(stage.centre.z / square, 1),
                      stage.extent / square};
}

double stagedCut(const Camera& camera) {
    return std::min(camera.stage().toStage({0, camera.cutHeight, 0}).y, 100.0);
}

} // namespace

Renderer::Renderer(std::array<GlName, 5> programs, bool multisamples)
    : solid_(std::move(programs[0])), plain_(std::move(programs[1])), stroke_(std::move(programs[2])),
      marker_(std::move(programs[3])), picture_(std::move(programs[4])), multisamples_(multisamples),
      letters_(textureOf(Typeface::get().sheet(), true)) {}

Result<Renderer> Renderer::create(bool multisamples) {
    const std::array names{"solid", "plain", "stroke", "marker", "picture"};
    std::array<GlName, 5> programs;
    for (std::size_t i = 0; i < names.size(); ++i) {
        auto program = compileProgram(names[i]);
        if (!program) {
            return failure(program.error().message);
        }
        programs[i] = std::move(*program);
    }
    return Renderer(std::move(programs), multisamples);
}

void Renderer::forget() {
    painted_.reset();
}

void Renderer::repaint(const Scene& scene, const Palette& palette) {
    const Workspace& workspace = scene.workspace;
    using Painter = std::function<void(DrawList&, const Workspace&, const Palette&)>;
    const auto paint = [&](GpuList& layer, const Painter& painter) {
        DrawList list(workspace.camera().stage());
        painter(list, workspace, palette);
        layer.upload(list);
    };

    const Painted now{workspace.session().worldNumber(),
                      palette,
                      workspace.layers(),
                      workspace.session().revision(),
                      workspace.session().source()->tiles,
                      workspace.isGridShown(),
                      workspace.pictureRevision(),
                      workspace.nodePixels(),
                      std::round(-std::log2(workspace.camera().pixelSize())),
                      workspace.camera().cutHeight,
                      workspace.answerer().revision(),
                      scene.repair.has_value(),
                      workspace.isGraphShown(),
                      std::max(workspace.fanRadius(), workspace.picture().radius())};
    const Painted old = painted_.value_or(now);
    const bool isAllStale = !painted_ || old.worldNumber != now.worldNumber || old.palette != palette ||
                            old.layers != now.layers || old.showsGrid != now.showsGrid ||
                            anyEditBetween(old.revision, now.revision, &MapEdit::changesLooks);
    if (now.tiles && (!painted_ || old.tiles != now.tiles)) {
        atlas_ = TileAtlas::of(*now.tiles);
        tiles_ = textureOf(atlas_.sheet, false);
    }
    const bool hasEdits = anyEditBetween(old.revision, now.revision, &MapEdit::changesContents);
    // A link or an ignored island changes which floors count as islands.
    if (isAllStale || (!workspace.session().isPreviewing() && links_ != workspace.world().contents().links) ||
        anyEditBetween(old.revision, now.revision, &MapEdit::changesIgnoredIslands)) {
        links_ = workspace.world().contents().links;
        paint(surface_, [&](DrawList& list, const Workspace&, const Palette&) {
            paintSurface(list, workspace, palette);
            paintCells(list, workspace, atlas_, palette);
        });
    }
    if (isAllStale || old.cutHeight != now.cutHeight || hasEdits) {
        paint(objects_, paintObjects);
        drawShadows(workspace.camera());
    }
    if (isAllStale || old.answersRevision != now.answersRevision ||
        (scene.answers().traffic && old.zoomLevel != now.zoomLevel)) {
        paint(answers_, paintAnswers);
    }
    if (isAllStale || old.pictureRevision != now.pictureRevision || old.nodePixels != now.nodePixels ||
        old.showsRepair != now.showsRepair || old.showsGraph != now.showsGraph || old.fanRadius != now.fanRadius ||
        anyEditBetween(old.revision, now.revision, &MapEdit::changesAgents) || old.zoomLevel != now.zoomLevel) {
        paint(graph_, paintGraph);
    }
    painted_ = now;
}

void Renderer::drawShadows(const Camera& camera) {
    shadows_.begin();
    glClear(GL_DEPTH_BUFFER_BIT);
    const ActiveProgram program(plain_);
    program.set("view", sunView());
    program.set("projection", sunProjection());
    program.set("viewportSize", glm::vec2(1000));
    program.set("pixelsNearer", -1);
    program.set("cutHeight", stagedCut(camera));
    surface_.draw(Kind::Solid);
    objects_.draw(Kind::Solid);
}

bool Renderer::drawMustBeSeen(const Scene& scene, const Focus& focus) {
    const Camera& camera = scene.workspace.camera();
    DrawList list(camera.stage());
    paintClearings(list, scene, focus);
    if (list.vertices(Kind::Decal).empty()) {
        return false;
    }
    clearings_.upload(list);
    mustBeSeen_.begin();
    // The farthest is kept, so that all in front of it is cleared away.
    const float nearest = 0;
    glClearBufferfv(GL_DEPTH, 0, &nearest);
    glDepthFunc(GL_GREATER);
    const ActiveProgram program(plain_);
    program.set("view", glm::mat4(camera.view()));
    program.set("projection", glm::mat4(camera.projection()));
    program.set("viewportSize", glm::vec2(camera.size()));
    program.set("pixelsNearer", 0);
    program.set("cutHeight", stagedCut(camera));
    clearings_.draw(Kind::Decal);
    glDepthFunc(GL_LEQUAL);
    return true;
}

void Renderer::drawLayers(const Camera& camera, const RenderSettings& settings, bool seesThrough) {
    const auto use = [&](const GlName& name, double pixelsNearer, double opacity) {
        const ActiveProgram program(name);
        program.set("view", glm::mat4(camera.view()));
        program.set("projection", glm::mat4(camera.projection()));
        program.set("viewportSize", glm::vec2(target_.width(), target_.height()));
        program.set("pixelScale", settings.density * settings.markScale);
        program.set("pixelsNearer", pixelsNearer * settings.density);
        program.set("opacity", opacity);
        program.set("density", settings.density);
        program.set("cutHeight", stagedCut(camera));
        program.set("toShadow", sunProjection() * sunView());
        program.set("toSun", toSun());
        program.set("toGrid", gridOf(camera));
        program.setTextureUnit("mustBeSeen", 1);
        return program;
    };
    const auto draw = [&](const GlName& name, Kind kind, double pixelsNearer, double opacity) {
        const ActiveProgram program = use(name, pixelsNearer, opacity);
        for (const GpuList* layer : {&surface_, &objects_, &answers_, &graph_, &overlay_}) {
            const bool mayHide = layer == &surface_ || (kind == Kind::Decal && layer != &overlay_);
            program.set("seeThroughPass", seesThrough && mayHide ? 1 : 0);
            layer->draw(kind);
        }
    };
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, mustBeSeen_.texture());
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, shadows_.texture());
    draw(solid_, Kind::Scenery, -4, 1);
    draw(solid_, Kind::Solid, 0, 1);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindTexture(GL_TEXTURE_2D, tiles_.get());
    draw(picture_, Kind::Sprite, 1, 1);
    glBindTexture(GL_TEXTURE_2D, shadows_.texture());
    draw(solid_, Kind::Decal, 1.5, 1);
    if (seesThrough) {
        use(solid_, 0, 0.3).set("seeThroughPass", 2);
        surface_.draw(Kind::Scenery);
        surface_.draw(Kind::Solid);
    }
    draw(plain_, Kind::Hairline, 2.5, 1);
    draw(stroke_, Kind::Outline, 1.5, 1);
    // What is under a bridge or behind a wall shows through faintly.
    for (const bool isHidden : {true, false}) {
        glDepthFunc(isHidden ? GL_GREATER : GL_LEQUAL);
        draw(stroke_, Kind::Stroke, 3, isHidden ? 0.35 : 1);
        draw(marker_, Kind::Marker, 0, isHidden ? 0.35 : 1);
    }
    glDepthFunc(GL_ALWAYS);
    glBindTexture(GL_TEXTURE_2D, letters_.get());
    draw(picture_, Kind::Text, 0, 1);
    glDepthMask(GL_TRUE);
}

const RenderTarget& Renderer::draw(const Scene& scene, const Focus& focus, const RenderSettings& settings) {
    const Workspace& workspace = scene.workspace;
    const glm::ivec2 size = glm::max(glm::round(workspace.camera().size() * settings.density), 1.0);
    if (size.x != target_.width() || size.y != target_.height()) {
        target_ = RenderTarget(size.x, size.y, multisamples_ ? 4 : 0);
    }
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    repaint(scene, settings.palette);
    DrawList overlay(workspace.camera().stage());
    paintOverlay(overlay, scene, focus, settings);
    overlay_.upload(overlay);
    const bool seesThrough = drawMustBeSeen(scene, focus);

    const Colour background = settings.palette.background;
    const glm::vec3 clear = glm::vec3(background.red, background.green, background.blue) / 255.0F;
    target_.begin();
    glClearColor(clear.r, clear.g, clear.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    drawLayers(workspace.camera(), settings, seesThrough);
    target_.end();
    return target_;
}

} // namespace sightline
