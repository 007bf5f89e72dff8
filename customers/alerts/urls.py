from django.urls import path

from customers.alerts import views

app_name = "alerts"
urlpatterns = [
    path("", views.alerts_page, name="list"),
    path("<int:pk>/", views.alert_page, name="alert"),
    path("watches/", views.watches_page, name="watches"),
    path("watches/<int:pk>/delete/", views.unwatch, name="unwatch"),
    path("watch/<int:pk>/", views.watch, name="watch"),
]
