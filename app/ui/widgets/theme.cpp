#include "ui/widgets/theme.hpp"

namespace sightline::ui {
namespace {

ImVec4 colourOf(Rgb rgb, double opacity = 1) {
    return ImGui::ColorConvertU32ToFloat4(packed(Colour::of(rgb).faded(opacity)));
}

bool isLightTheme() {
    return ImGui::GetStyleColorVec4(ImGuiCol_Text).x < 0.5F;
}

void setColours(ImGuiStyle& style, bool isLight) {
    if (isLight) {
        ImGui::StyleColorsLight(&style);
    } else {
        ImGui::StyleColorsDark(&style);
    }
    const auto set = [&](std::initializer_list<ImGuiCol> roles, Rgb dark, Rgb light, double opacity = 1) {
        for (const ImGuiCol role : roles) {
            style.Colors[role] = colourOf(isLight ? light : dark, opacity);
        }
    };
    set({ImGuiCol_Text}, 0xE3E7EC, 0x1B2028);
    set({ImGuiCol_TextDisabled}, 0x939CA8, 0x5F6975);
    set({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab}, 0x1D2128, 0xF6F7F9);
    set({ImGuiCol_PopupBg}, 0x252A33, 0xFFFFFF);
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong}, 0x353C47,
        0xCDD3DB);
    set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, 0x2F3641,
        0xE1E5EB);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_TabHovered},
        0x3D4756, 0xD0D8E3);
    set({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive}, 0x2C5C96, 0xB0CFF7);
    set({ImGuiCol_CheckMark, ImGuiCol_SeparatorHovered}, 0x5FA3F5, 0x1F6FD6);
    set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, 0x5FA3F5, 0x1F6FD6, 0.55);
    set({ImGuiCol_ScrollbarGrab}, 0x475160, 0xB8C0CB);
    set({ImGuiCol_ScrollbarBg}, 0, 0, 0);
    set({ImGuiCol_TableRowBgAlt}, 0xFFFFFF, 0, 0.025);
    set({ImGuiCol_ModalWindowDimBg}, 0, 0x303640, 0.5);
}

} // namespace

void applyAppearance(const Appearance& appearance, float density) {
    ImGuiStyle style;
    setColours(style, appearance.isLight);
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {7, 5};
    style.CellPadding = {5, 1};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.IndentSpacing = 12;
    style.ScaleAllSizes(appearance.shownScale());
    ImGui::GetStyle() = style;
    buildFonts(16 * appearance.shownScale() * density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
}

ImU32 warningColour() {
    return packed(Colour::of(isLightTheme() ? 0xC23A1E : 0xFF8A73));
}

ImU32 successColour() {
    return packed(Colour::of(isLightTheme() ? 0x0A7A55 : 0x4FD8A8));
}

} // namespace sightline::ui
