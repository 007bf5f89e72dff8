from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from accounts.forms import LoginForm
from accounts.views import PasswordView

app_name = "accounts"
urlpatterns = [
    path("login/", LoginView.as_view(form_class=LoginForm, redirect_authenticated_user=True), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", PasswordView.as_view(), name="password"),
    path("", PasswordView.as_view(), name="profile"),
    path("plan/", PasswordView.as_view(), name="plan"),
    path("notifications/", PasswordView.as_view(), name="notifications"),
]
