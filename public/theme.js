// Runs before the first paint, so a chosen theme never flashes the other one. src/ui/topbar/theme.ts writes the key.
try {
  document.documentElement.dataset.theme = localStorage.getItem('scalescope.theme') ?? 'system';
} catch {
  // Storage is blocked, so the system's theme applies.
}
