/* The handler of a replay's clicks, keys and slider. It finds all that it needs from `this`, so
   several replays can share a page. A button's value is its frame, and `from` the one before. */
const slider = this.querySelector('input');
const frames = [...slider.previousElementSibling.children];
const moves = [...this.querySelectorAll('button')];
const now = frames.findIndex(frame => frame.style.display != 'none');
const played = moves.find(move => move.value == now);
const next = moves.find(move =>
    played ? move.dataset.from == now : +move.value > now && +move.value <= slider.max);
const choices = moves.filter(move => move.dataset.from == played?.dataset.from);
const byKey = {
    ArrowLeft: (played ?? next)?.dataset.from ?? 0,
    ArrowRight: next?.value ?? (played ? now : slider.max),
    ArrowUp: choices[choices.indexOf(played) - 1]?.value ?? now,
    ArrowDown: choices[choices.indexOf(played) + 1]?.value ?? now,
    Home: 0,
    End: slider.max,
};
const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
const chosen = event.type != 'keydown' ? event.target.value : isShortcut ? null : byKey[event.key];
if (chosen == null) return;
if (event.type == 'keydown') event.preventDefault();
frames.forEach((frame, n) => frame.style.display = n == chosen ? 'block' : 'none');
if (+chosen <= slider.max) slider.value = chosen;
moves.forEach(move => move.ariaCurrent = move.value == chosen);
const list = this.querySelector('nav'), shown = moves.find(move => move.value == chosen);
const top = shown?.offsetTop ?? 0;
if (top < list.scrollTop || top + 40 > list.scrollTop + list.clientHeight)
    list.scrollTop = top - list.clientHeight / 2;
