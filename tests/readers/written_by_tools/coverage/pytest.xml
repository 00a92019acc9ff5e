<?xml version="1.0" ?>
<coverage version="7.18.0" timestamp="1798212026657" lines-valid="5" lines-covered="3" line-rate="0.6" branches-covered="0" branches-valid="0" branch-rate="0" complexity="0">
	<sources>
		<source>/builds/shop/api/shop</source>
	</sources>
	<packages>
		<package name="." line-rate="0.6" branch-rate="0" complexity="0">
			<classes>
				<class name="__init__.py" filename="__init__.py" complexity="0" line-rate="1" branch-rate="0">
					<methods/>
					<lines/>
				</class>
				<class name="price.py" filename="price.py" complexity="0" line-rate="0.6" branch-rate="0">
					<methods/>
					<lines>
						<line number="4" hits="1"/>
						<line number="6" hits="1"/>
						<line number="7" hits="0"/>
						<line number="8" hits="0"/>
						<line number="10" hits="1"/>
					</lines>
				</class>
			</classes>
		</package>
	</packages>
</coverage>
