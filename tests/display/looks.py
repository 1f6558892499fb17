"""Measures of how a page looks, taken in the browser."""

# Each piece of visible text in an element, with its boxes and the element that holds it.
_TEXTS = """
const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [];
while (walker.nextNode()) {
    const node = walker.currentNode, range = document.createRange();
    range.selectNode(node);
    const boxes = [...range.getClientRects()].filter((box) => box.width);
    if (node.data.trim() && boxes.length && node.parentElement.checkVisibility())
        texts.push({ text: node.data.trim(), boxes, holder: node.parentElement });
}
"""

# Contrast as WCAG 2 defines it. A canvas lays the backgrounds over each other, in any notation.
_FAINT = """
const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
function luminance(colours) {
    for (const colour of ["white", ...colours]) {
        paint.fillStyle = colour;
        paint.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}
return texts.flatMap(({ text, holder }) => {
    const layers = [];
    for (let each = holder; each; each = each.parentElement) {
        // The felt is a picture. This is its lightest colour.
        layers.unshift(each.matches(".stage") ? "#1f6f56" : getComputedStyle(each).backgroundColor);
    }
    const pair = [luminance(layers), luminance([...layers, getComputedStyle(holder).color])];
    const contrast = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    return contrast < 4.5 ? [`${text}: ${contrast.toFixed(1)}`] : [];
});
"""

# A line's box is taller than its letters, so only its middle half counts. What a scrolling or
# clipping element cuts off is not there.
_OVERLAPS = """
function seen({ left, right, top, bottom, height }, holder) {
    const box = { left, right, top: top + height / 4, bottom: bottom - height / 4 };
    for (let each = holder; each !== root; each = each.parentElement) {
        if (getComputedStyle(each).overflow === "visible") continue;
        const edge = each.getBoundingClientRect();
        for (const side of ["left", "top"]) box[side] = Math.max(box[side], edge[side]);
        for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], edge[side]);
    }
    return box;
}
const pieces = texts.flatMap(({ text, boxes, holder }) => boxes.map((box) => ({ text, ...seen(box, holder) })));
const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0;
return pieces.flatMap((a, i) => pieces.slice(i + 1).filter((b) => meet(a, b)).map((b) => `${a.text} | ${b.text}`));
"""


def faint_text(element):
    """Each text whose contrast is under 4.5 to 1."""
    return element.evaluate(f"(root) => {{ {_TEXTS} {_FAINT} }}")


def overlapping_text(element):
    """Each pair of texts that are drawn over each other."""
    return element.evaluate(f"(root) => {{ {_TEXTS} {_OVERLAPS} }}")
