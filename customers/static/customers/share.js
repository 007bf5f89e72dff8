// KakaoTalk when a key is set and its script loaded; otherwise the phone's share sheet; otherwise the clipboard.
const panel = document.getElementById("share");
const field = panel.querySelector("input");
const { text, kakaoKey } = panel.dataset;
const url = field.value;

function offer(name, action) {
  const button = panel.querySelector(`[data-share="${name}"]`);
  button.hidden = false;
  button.addEventListener("click", action);
}

if (kakaoKey && window.Kakao) {
  if (!Kakao.isInitialized()) Kakao.init(kakaoKey);
  offer("kakao", () => Kakao.Share.sendDefault({ objectType: "text", text, link: { webUrl: url, mobileWebUrl: url } }));
} else if (navigator.share) {
  offer("sheet", () => navigator.share({ text, url }).catch((error) => error.name === "AbortError" || copy()));
}
offer("copy", copy);

async function copy() {
  field.select();
  // Without HTTPS there is no clipboard API.
  const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
  const status = panel.querySelector('[role="status"]');
  status.textContent = copied || document.execCommand("copy") ? status.dataset.done : status.dataset.failed;
}
