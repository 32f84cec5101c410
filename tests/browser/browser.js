import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** Starts the Chromium that `CHROMIUM` names, or the one on the path. Its sandbox cannot run as root. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return puppeteer.launch({ executablePath, args: ["--disable-quic", "--no-sandbox"] });
}

/** Starts the Firefox that `FIREFOX` names, or Debian's. Its pages cannot each have a theme of their own. */
export function launchFirefox(theme) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": theme === "dark" ? 0 : 1 },
  });
}
