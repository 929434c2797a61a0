// Decides whose a key is: a view's, or that of the control with the focus.
//
// A control keeps its own keys if the user reached it with Tab. A click leaves the
// focus on a control too, but whoever clicked expects the view's keys to go on working.

let tabbed = false;
document.addEventListener("pointerdown", () => (tabbed = false), true);
document.addEventListener("keydown", ({ key }) => void (tabbed ||= key === "Tab"), true);

/** Whether the keyboard, not a click, put the focus where it is. */
export const isTabbing = () => tabbed;

function belongsToControl({ target, key }) {
  const within = (selector) => target.closest?.(selector);
  if (within("textarea, dialog, [type=text]")) return true;
  if (key === "Enter") return within("button, a, summary, select, input");
  if (!tabbed) return false;
  if (key === " ") return within("button, summary, select, input:not([type=range])");
  return within("select, [type=number]") || (/^(Arrow|Home|End)/.test(key) && within("[type=range], [type=radio]"));
}

/** Offers the keys typed while a view is shown to take(name, event), which returns true to keep one. Names are like "ctrl+z". */
export function onKeys(view, take) {
  document.addEventListener("keydown", (event) => {
    if (view.hidden || event.altKey || belongsToControl(event)) return;
    const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    if (!take(held + event.key.toLowerCase(), event)) return;
    event.preventDefault();
    // Some browsers work a control when the key comes up again.
    if (!tabbed && event.target.matches?.("button, select, input")) event.target.blur();
  });
}
