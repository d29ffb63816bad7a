/** The Homebrew formula for one release. */
import { description, license, version } from "../../package.json";
import type { Platform } from "../build/assets.ts";
import { archiveName, PLATFORMS, SHORT_NAMES } from "./archive.ts";

function rubyString(text: string): string {
  return JSON.stringify(text).replaceAll("#", "\\#");
}

export function formula(releaseUrl: string, checksumOf: (platform: Platform) => string): string {
  const download = (platform: Platform): string => `    on_${platform.arch === "arm64" ? "arm" : "intel"} do
      url ${rubyString(`${releaseUrl}/${archiveName(platform)}`)}
      sha256 "${checksumOf(platform)}"
    end`;
  const downloads = (os: Platform["os"]): string =>
    PLATFORMS.filter((platform) => platform.os === os)
      .map(download)
      .join("\n");
  return `class Kerf < Formula
  desc ${rubyString(description)}
  homepage ${rubyString(releaseUrl.replace(/\/releases\/download\/[^/]+$/, ""))}
  version "${version}"
  license "${license}"

  on_macos do
${downloads("darwin")}
  end

  on_linux do
${downloads("linux")}
  end

  def install
    bin.install "kerf"
    # A system command is never shadowed.
    %w[${SHORT_NAMES.join(" ")}].each do |name|
      bin.install_symlink "kerf" => name unless File.exist?("/usr/bin/#{name}")
    end
    bash_completion.install "completions/kerf.bash" => "kerf"
    zsh_completion.install "completions/_kerf"
    fish_completion.install "completions/kerf.fish"
    doc.install "THIRD-PARTY.md"
  end

  test do
    (testpath/"shop.py").write <<~PYTHON
      def tax(price):
          return price * 0.2


      def total(price):
          return price + tax(price)
    PYTHON
    assert_match "def total(price)", shell_output("#{bin}/kerf slice --symbol tax --mode upstream")

    header = shell_output("#{bin}/kerf read 'shop.py#tax'")[/^\\[shop\\.py#\\h+\\]/]
    pipe_output("#{bin}/kerf write", "@@ #{header}\\n@@ replace 2\\n    return price * 0.25\\n", 0)
    assert_match "price * 0.25", (testpath/"shop.py").read
  end
end
`;
}
