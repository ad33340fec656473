// What has been typed but not yet sent. It outlasts a reload, and goes when the tab is closed.

export function draft(name) {
  const key = `draft ${name}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key)),
    keep: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
    drop: () => sessionStorage.removeItem(key),
  };
}
