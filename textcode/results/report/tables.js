const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";

  const body = heading.closest("table").tBodies[0];
  const entries = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, text: cell.textContent, number: Number(cell.dataset.number) };
  });
  // Empty cells go last in either direction.
  entries.sort((a, b) => {
    const difference = a.number - b.number;
    const order = Number.isNaN(difference) ? collator.compare(a.text, b.text) : difference;
    return !a.text - !b.text || direction * order;
  });
  body.replaceChildren();
  body.append(...entries.map((entry) => entry.row));
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

// A long table opens at its first rows. Without scripts it is simply whole.
for (const button of document.querySelectorAll("button.more")) {
  const block = button.closest(".table");
  const closed = button.textContent;
  block.classList.add("short");
  button.hidden = false;
  button.addEventListener("click", () => {
    const short = block.classList.toggle("short");
    button.textContent = short ? closed : "Show fewer rows";
    if (short) block.scrollIntoView({ block: "nearest" });
  });
}
