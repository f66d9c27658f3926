import { Watched } from "@overworld/sdk";

/** Whether the screen is as small as a phone's. phone.css has the same query. */
export const onPhone = new Watched(false);

const query = globalThis.matchMedia?.("(max-width: 700px), (max-height: 480px)");

if (query) {
  const follow = () => {
    onPhone.value = query.matches;
  };
  query.addEventListener("change", follow);
  follow();
}
