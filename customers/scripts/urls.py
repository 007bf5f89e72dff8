from django.urls import path

from customers.scripts import views

app_name = "scripts"
urlpatterns = [
    path("check/", views.check_page, name="check"),
    path("customer/<int:pk>/", views.scripts_page, name="list"),
    path("customer/<int:pk>/check/", views.check_page, name="customer_check"),
    path("<int:pk>/", views.script_page, name="script"),
    path("<int:pk>/download/", views.download_script, name="download"),
    path("<int:pk>/delete/", views.delete_script, name="delete"),
]
