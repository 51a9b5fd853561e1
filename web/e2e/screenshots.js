// Writes every view of the demo to screenshots/, in both themes and at both widths.
import { Hyphel, launch, profile, stopAt, tour } from "./harness.js";

const [browser, server] = await Promise.all([launch(), new Hyphel({ HYPHEL_EMBED_MODEL: "", HYPHEL_RERANK_MODEL: "" }).start("demo")]);
try {
  for (const [width, height] of [[1280, 820], [390, 800]]) {
    const { context, faults, tab } = await profile(browser, server, { viewport: { width, height }, hasTouch: width < 500 });
    const page = await tab();
    for (const stop of tour) {
      await stopAt(page, stop);
      await page.waitForTimeout(500);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const name = stop[0].replace(/\?.*/, (query) => (/^(memory|entity)\?/.test(stop[0]) ? "" : `-${query.split("=")[1]}`));
        await page.screenshot({ path: `screenshots/${name}-${width}-${colorScheme}.png`, fullPage: stop[0] !== "memories" && stop[0] !== "chat" });
      }
    }
    if (faults.length > 0) console.error(faults);
    await context.close();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
