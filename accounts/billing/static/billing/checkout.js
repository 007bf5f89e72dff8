const form = document.getElementById("card-form");
const problem = document.getElementById("card-problem");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { clientKey, customerKey, returnUrl } = form.dataset;
  problem.hidden = true;
  try {
    const payment = window.TossPayments(clientKey).payment({ customerKey });
    await payment.requestBillingAuth({ method: "CARD", successUrl: returnUrl, failUrl: returnUrl });
  } catch (error) {
    problem.hidden = error.code === "USER_CANCEL";
  }
});
