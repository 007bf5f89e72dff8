from django.urls import path

from answers.conversations import views

app_name = "conversations"
urlpatterns = [
    path("", views.conversations_page, name="list"),
    path("files/", views.files_page, name="files"),
    path("files/zip/", views.download_zip, name="zip"),
    path("files/<int:pk>/", views.download, name="file"),
    path("<int:pk>/", views.conversation_page, name="conversation"),
    path("<int:pk>/delete/", views.delete, name="delete"),
    path("<int:pk>/files/", views.files_page, name="own_files"),
    path("<int:pk>/files/zip/", views.download_zip, name="own_zip"),
]
