from policies.models import Edition, Insurer, Product


def upload_of(user):
    product = Product.objects.create(insurer=Insurer.objects.create(name=f"{user}생명"), key="가상 보험")
    return Edition.objects.create(product=product, name="가상 보험", agency=user.agency, uploaded_by=user, ready=True)
